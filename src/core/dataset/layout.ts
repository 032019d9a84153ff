import { writeClassLines, writeDataYaml } from '../formats/class-list';
import { writeCoco, writeCocoForCvat } from '../formats/coco';
import { writeCvat } from '../formats/cvat';
import { dotaName, writeDota } from '../formats/dota';
import type { FormatName, NamedLabels, Writer } from '../formats/label-file';
import { writeLabelme, writeXAnyLabeling } from '../formats/labelme';
import { writeRoLabelImg } from '../formats/rolabelimg';
import { writeVoc } from '../formats/voc';
import { writeYolo, writeYoloObb } from '../formats/yolo';
import type { SplitName } from './split';

/** Where a format's own tools look for things. `part` is a folder's name, or empty for an undivided set. */
export type Layout = {
  photos: (part: string) => string;
  /** Files for the whole export, by path. `parts` are those that have photos. */
  besides?: (classNames: readonly string[], parts: readonly string[]) => Record<string, string>;
} & (
  | { fileOfPhoto: (part: string, baseName: string) => string; write: Writer<NamedLabels> }
  | { fileOfPart: (part: string) => string; write: Writer<readonly NamedLabels[]> }
);

export const SPLIT_FOLDERS: Record<SplitName, string> = { train: 'train', test: 'test', validation: 'val' };

export const pathOf = (...steps: string[]): string => steps.filter(Boolean).join('/');

const beside = (ending: string, write: Writer<NamedLabels>): Layout => ({
  photos: (part) => part,
  fileOfPhoto: (part, baseName) => pathOf(part, baseName + ending),
  write,
});

const ultralytics = (write: Writer<NamedLabels>): Layout => ({
  photos: (part) => pathOf('images', part),
  fileOfPhoto: (part, baseName) => pathOf('labels', part, `${baseName}.txt`),
  write,
  besides(classNames, parts) {
    const first = (...wanted: string[]): string => pathOf('images', wanted.find((part) => parts.includes(part)) ?? '');
    // Ultralytics will not start without `val`.
    const folders = { train: first('train', 'val', 'test'), val: first('val', 'test', 'train') };
    return {
      'data.yaml': writeDataYaml(classNames, parts.includes('test') ? { ...folders, test: first('test') } : folders),
      'classes.txt': writeClassLines(classNames),
    };
  },
});

const coco = (write: Writer<readonly NamedLabels[]>): Layout => ({
  photos: (part) => pathOf('images', part),
  fileOfPart: (part) => `annotations/instances_${part || 'default'}.json`,
  write,
});

export const LAYOUTS: Record<FormatName, Layout> = {
  rolabelimg: beside('.xml', writeRoLabelImg),
  voc: beside('.xml', writeVoc),
  yolo: ultralytics(writeYolo),
  'yolo-obb': ultralytics(writeYoloObb),
  dota: {
    photos: (part) => pathOf(part, 'images'),
    fileOfPhoto: (part, baseName) => pathOf(part, 'labelTxt', `${baseName}.txt`),
    write: writeDota,
    besides: (classNames) => ({ 'classes.txt': writeClassLines(classNames.map(dotaName)) }),
  },
  coco: coco(writeCoco),
  'coco-cvat': coco(writeCocoForCvat),
  cvat: {
    photos: (part) => pathOf(part, 'images'),
    fileOfPart: (part) => pathOf(part, 'annotations.xml'),
    write: writeCvat,
  },
  labelme: beside('.json', writeLabelme),
  'x-anylabeling': beside('.json', writeXAnyLabeling),
};
