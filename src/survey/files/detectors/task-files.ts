import { type IndexedFile, isOwn, pathOf } from '../../../file-index/tree.ts';
import { rowsOf } from '../../../knowledge/knowledge.ts';
import { spellings } from '../../../knowledge/names.ts';
import { commandsOf } from '../../../knowledge/tasks/choose.ts';
import { fileAt, folderAt } from '../../../knowledge/tree.ts';
import { causeOf } from '../../../system/errors.ts';
import type { DetectorFactory } from '../detector.ts';
import { packageFolderOf, tasksByFolder } from '../findings.ts';

const LARGEST_TASK_FILE = 2 ** 20;

/** Follows the manifests' detector, since only the tasks of the root and of a package are ever asked for. */
export const detectTaskFiles: DetectorFactory = ({ root, reader, knowledge, findings }) => ({
  finish() {
    const formats = rowsOf(knowledge, 'taskFormats').map((format) => ({
      ...format,
      names: format.files.flatMap(spellings),
    }));
    const scriptsIn = tasksByFolder(findings);
    for (const path of new Set([
      '',
      ...findings.manifests.filter(({ zone }) => zone === 'shipped').map(packageFolderOf),
    ])) {
      const folder = folderAt(root, path);
      for (const { names, read, givesNoCommands } of formats) {
        const file = names.map((name) => fileAt(folder, name)).find((one) => one && isOwn(one.zone)) as
          | IndexedFile
          | undefined;
        if (!file) continue;
        try {
          const tasks = read(reader.wholeText(file, LARGEST_TASK_FILE));
          for (const task of tasks) findings.tasks.push({ ...task, path: pathOf(file), folder: path });
          // A recipe often calls the scripts of the manifest beside it.
          const commands = givesNoCommands ? {} : commandsOf(tasks, scriptsIn(path));
          if (Object.keys(commands).length > 0) findings.taskFiles.push({ path: pathOf(file), commands });
        } catch (error) {
          findings.unknown.push({ path: pathOf(file), reason: causeOf(error), isTaskFile: true });
        }
      }
    }
  },
});
