import pLimit from 'p-limit';
import type { StepName } from '#core/history';
import { problemOf } from '#core/problem';
import { ChangeLog, type Change } from '../store/change-log';
import { Context } from './context';

interface Step {
  name: StepName;
  changes: Change[];
  /** Tells the window what the step, or undoing it, has changed. */
  announce?: () => void;
}

/** One undo history for all that a person does in a project, in the order that they did it. */
export class History {
  private readonly log: ChangeLog;
  private readonly steps = { undo: [] as Step[], redo: [] as Step[] };
  private readonly inTurn = pLimit(1);

  constructor(private readonly context: Context) {
    this.log = new ChangeLog(context.db);
  }

  private tell(): void {
    const { undo, redo } = this.steps;
    this.context.emit({ kind: 'history', canUndo: undo.length > 0, canRedo: redo.length > 0 });
  }

  /** Does work as one step, with any job that it queues. Work that changes nothing is no step. */
  record<T>(name: StepName, work: () => T, announce?: () => void): T {
    const step: Step = { name, changes: [], announce };
    return this.log.record((change) => {
      if (step.changes.push(change) > 1) return;
      this.steps.undo.push(step);
      this.steps.redo = [];
      this.tell();
    }, work);
  }

  clear(): void {
    Object.assign(this.steps, { undo: [], redo: [] });
    this.tell();
  }

  /** Gives the step's name, if there was one. A step that can no longer be taken is passed over next time. */
  travel(way: 'undo' | 'redo'): Promise<StepName | null> {
    return this.inTurn(async () => {
      const { jobs, emit } = this.context;
      const action = this.steps[way].at(-1)?.name.action;
      // It may still be under way.
      if (action === 'import' || action === 'predict') for (const id of await jobs.stopAll()) jobs.dismiss(id);
      const step = this.steps[way].at(-1);
      if (!step) return null;
      try {
        this.steps[way === 'undo' ? 'redo' : 'undo'].push({ ...step, changes: this.log.revert(step.changes) });
        this.steps[way].pop();
      } catch (error) {
        if (problemOf(error).code === 'stepOutdated') this.steps[way].pop();
        throw error;
      } finally {
        this.tell();
      }
      if (step.announce) step.announce();
      else emit({ kind: 'changed' });
      return step.name;
    });
  }
}
