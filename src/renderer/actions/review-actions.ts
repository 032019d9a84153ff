import { IconBan, IconCheck, IconChevronLeft, IconChevronRight, IconRestore } from '@tabler/icons-react';
import { taskOf } from '#core/tasks/definitions';
import { useEditor } from '../state/editor';
import { goTo, neighbour } from '../state/navigation';
import {
  acceptInHand,
  backToPrediction,
  canAccept,
  exclude,
  isDeleted,
  markEmpty,
  photosInHand,
  setDeleted,
} from '../state/review-commands';
import { correctScale } from '../state/scale-commands';
import { showDialog } from '../state/session';
import { allOf, canEdit, hasPhotos, isOnCanvas, type ActionMenu } from './action';

export const SEARCH_FIELD = 'photo-search';

export const REVIEW_MENU: ActionMenu = {
  name: 'review',
  groups: [
    allOf(
      [
        {
          id: 'previous',
          keys: ['A', 'PageUp'],
          icon: IconChevronLeft,
          repeats: true,
          isAvailable: () => neighbour(-1) !== undefined,
          run: () => goTo(neighbour(-1)),
        },
        {
          id: 'next',
          keys: ['D', 'PageDown'],
          icon: IconChevronRight,
          repeats: true,
          isAvailable: () => neighbour(1) !== undefined,
          run: () => goTo(neighbour(1)),
        },
      ],
      () => isOnCanvas() && useEditor.getState().draft === null,
    ),
    [
      {
        id: 'accept',
        keys: ['Space'],
        icon: IconCheck,
        isAvailable: () => canAccept() && useEditor.getState().draft === null,
        run: acceptInHand,
      },
      { id: 'markEmpty', keys: ['Shift+N'], isAvailable: canEdit, run: markEmpty },
      {
        id: 'exclude',
        keys: ['Shift+X'],
        icon: IconBan,
        isAvailable: () => photosInHand().some(({ excludedFor }) => excludedFor === null),
        run: () => showDialog('exclude'),
      },
      {
        id: 'include',
        isAvailable: () => photosInHand().some(({ excludedFor }) => excludedFor !== null),
        run: () => exclude(null),
      },
      {
        id: 'deletePhoto',
        keys: ['Ctrl+Shift+D'],
        isAvailable: () => photosInHand().some((photo) => !isDeleted(photo)),
        run: () => setDeleted(true),
      },
      { id: 'undelete', isAvailable: () => photosInHand().some(isDeleted), run: () => setDeleted(false) },
    ],
    [
      {
        id: 'backToPrediction',
        icon: IconRestore,
        isAvailable: () => canEdit() && Boolean(useEditor.getState().photo?.review),
        run: backToPrediction,
      },
      {
        id: 'resetScale',
        isAvailable: () =>
          photosInHand().some(({ correction }) => correction.disc ?? correction.pxPerCm ?? correction.trustsCard),
        run: () => correctScale({}),
      },
    ],
    [
      { id: 'move', keys: ['F2'], isAvailable: () => photosInHand().length > 0, run: () => showDialog('move') },
      {
        id: 'lanes',
        isAvailable: () => {
          const { photo } = useEditor.getState();
          return !!photo && !!taskOf(photo.task).hasLanes;
        },
        run: () => showDialog('lanes'),
      },
      { id: 'tags', keys: ['Shift+T'], isAvailable: () => photosInHand().length > 0, run: () => showDialog('tags') },
    ],
    [{ id: 'search', keys: ['/'], isAvailable: hasPhotos, run: () => document.getElementById(SEARCH_FIELD)?.focus() }],
  ],
};
