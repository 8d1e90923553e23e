// A Python that runs from any folder, with Onoma and its libraries: conda-forge's build, and PyPI's wheels.
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import process from "node:process";

const PYTHON = "3.12";

/** Python, and the native libraries behind the modules that are kept. */
const PACKAGES = "python bzip2 libexpat libffi liblzma libuuid libzlib openssl vc14_runtime".split(" ");
/** Parts of the standard library that Onoma never loads, some of which link to libraries under the GPL. */
const UNUSED =
  /\/(__pycache__|config-|curses|ensurepip|idlelib|lib2to3|pydoc_data|site-packages|sqlite3|test\/|tkinter|turtle|venv|_crypt|_ctypes_test|_curses|_msi|_sqlite3|_test|_tkinter|_xx|nis\.|readline\.|xx)/;

/** Wheels that name the MIT licence and leave it out, with the holders of their code and data. */
const MIT_WITHOUT_ITS_TEXT = { stopwordsiso: ["2018-present Arthit Suriyawongkul", "Gene Diaz"] };

/** By VS Code's name for each system. `place` says where a file of a conda package goes, if anywhere. */
export const TARGETS = {
  "win32-x64": {
    conda: "win-64",
    wheels: ["win_amd64"],
    // pip reads a wheel's conditions for the system that it runs on, and so misses these.
    alsoNeeds: ["colorama"],
    libraries: "Lib/site-packages",
    place(file) {
      if (/^(Lib|DLLs)\//.test(file)) return file;
      if (/^(Library\/bin\/)?(python\.exe|(?!concrt|vcamp|vccorlib)[^/]+\.dll)$/.test(file))
        return basename(file);
    },
  },
  "linux-x64": {
    conda: "linux-64",
    // VS Code itself needs glibc 2.28.
    wheels: ["manylinux_2_28_x86_64", "manylinux_2_17_x86_64", "manylinux2014_x86_64"],
    alsoNeeds: [],
    libraries: `lib/python${PYTHON}/site-packages`,
    place(file) {
      if (file === `bin/python${PYTHON}`) return "bin/python";
      // A .vsix holds no links, so each library is stored under the one name that it is loaded by.
      if (file.startsWith(`lib/python${PYTHON}/`) || /^lib\/(\w+\.so\.\d+|libbz2\.so\.1\.0)$/.test(file))
        return file;
    },
  },
};

export function pip(...args) {
  const python = process.env.PYTHON ?? (process.platform === "win32" ? "python" : "python3");
  execFileSync(python, ["-m", "pip", "--quiet", "--disable-pip-version-check", ...args], {
    stdio: "inherit",
  });
}

/** Returns a line of credit for each package. */
function addPython(target, folder) {
  const scratch = mkdtempSync(join(tmpdir(), "onoma-"));
  try {
    const prefix = join(scratch, "python");
    const wanted = ["--platform", target.conda, "--channel", "conda-forge", `python=${PYTHON}`];
    execFileSync("micromamba", ["create", "--quiet", "--yes", "--prefix", prefix, ...wanted], {
      stdio: "inherit",
    });
    const packages = readdirSync(join(prefix, "conda-meta"))
      .filter((name) => name.endsWith(".json"))
      .map((name) => JSON.parse(readFileSync(join(prefix, "conda-meta", name), "utf8")))
      .filter(({ name }) => PACKAGES.includes(name));
    // The installed files name the folder that they were installed in. The package's own do not.
    for (const { name, files, extracted_package_dir: source } of packages) {
      for (const file of files) {
        const place = !UNUSED.test(file) && target.place(file);
        if (place) cpSync(join(source, file), join(folder, place), { dereference: true });
      }
      cpSync(join(source, "info/licenses"), join(folder, "licences", name), { recursive: true });
    }
    return packages.map(({ name, version, license }) => `${name} ${version} (${license}): licences/${name}`);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

function missingLicence(name) {
  if (!(name in MIT_WITHOUT_ITS_TEXT)) throw new Error(`${name} comes without its licence.`);
  const holders = MIT_WITHOUT_ITS_TEXT[name].map((holder) => `Copyright (c) ${holder}`);
  return readFileSync("../LICENSE", "utf8").replace(/^Copyright.*/m, holders.join("\n"));
}

/** Returns a line of credit for each library. */
function addLibraries(target, folder, wheel) {
  const libraries = join(folder, target.libraries);
  pip(
    ...["install", "--target", libraries, "--no-compile", "--no-warn-conflicts", "--only-binary", ":all:"],
    ...["--python-version", PYTHON, ...target.wheels.flatMap((tag) => ["--platform", tag])],
    ...[wheel, ...target.alsoNeeds],
  );
  const files = readdirSync(libraries, { recursive: true }).map((file) => file.replaceAll("\\", "/"));
  // Scripts and direct_url.json name folders of the computer that built them.
  for (const file of files.filter((file) => /^bin$|\/(tests|direct_url\.json)$|\.(pyi|lib|a)$/.test(file)))
    rmSync(join(libraries, file), { recursive: true, force: true });

  return files
    .filter((file) => /^[^/]+\.dist-info$/.test(file))
    .map((info) => {
      const [name, version] = basename(info, ".dist-info").split("-");
      if (!files.some((file) => file.startsWith(`${info}/`) && /licen[cs]e|copying/i.test(file)))
        writeFileSync(join(libraries, info, "LICENSE"), missingLicence(name));
      return `${name} ${version}: ${target.libraries}/${info}`;
    });
}

export function buildRuntime(target, folder, wheel) {
  const credits = [...addPython(target, folder), ...addLibraries(target, folder, wheel)];
  const heading = "The software in this folder, and where the licence of each part is:";
  writeFileSync(join(folder, "NOTICE.txt"), [heading, "", ...credits.sort(), ""].join("\n"));
}
