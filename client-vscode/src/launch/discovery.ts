import { existsSync } from "node:fs";
import * as path from "node:path";
import { t } from "../language";
import { type Command, isAtLeast, onomaIn, onPath, SetupError, type Surroundings, WINDOWS } from "./programs";

/** The Onoma that a package for one system carries, with its Python, unless this computer will not run it. */
export async function findCarried(
  folder: string,
  least: string,
  surroundings: Surroundings,
): Promise<Command | undefined> {
  const command = onomaIn(path.join(folder, WINDOWS ? "python.exe" : "bin/python"));
  if (!existsSync(command.file)) return undefined;
  if (await isAtLeast("onoma", least, command, surroundings)) return command;
  surroundings.log(`${command.file} does not run here, so another Onoma is looked for.`);
  return undefined;
}

/** The user's own Onoma: the configured one, else the first on PATH that is new enough. */
export async function findInstalled(
  configured: string | undefined,
  least: string,
  surroundings: Surroundings,
): Promise<Command | undefined> {
  for (const file of configured ? [configured] : onPath(["onoma"], surroundings)) {
    const command = { file, args: [] };
    if (await isAtLeast("onoma", least, command, surroundings)) return command;
    surroundings.log(`${file} is not Onoma ${least} or later.`);
  }
  if (!configured) return undefined;
  throw new SetupError(
    t(
      "The setting onoma.path names {configured}, which does not run as Onoma {least} or later. Correct the setting, or empty it.",
      { configured, least },
    ),
  );
}
