"""Builds Hitfire's wheel, and fetches the Pythons that it is tried on."""

import os
import shutil
import subprocess

from uv import find_uv_bin

from tests.support.service import ROOT

DOWNLOADS = ROOT / ".cache" / "install"


def clean_environment(**variables):
    """Without what points at this clone or its tests. The rest may say where the index is."""
    ours = ("PYTHON", "HITFIRE_", "DJANGO_", "DATABASE_URL", "REDIS_URL", "VIRTUAL_ENV", "XDG_")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return kept | {name: str(value) for name, value in variables.items()}


def uv(*args, **variables):
    env = clean_environment(UV_CACHE_DIR=DOWNLOADS / "uv", UV_PYTHON_DOWNLOADS="never", **variables)
    subprocess.run([find_uv_bin(), "--quiet", *args], env=env, check=True)


def build_wheel(folder, python, *, compiled):
    """From the tracked files, by way of an sdist, as docs/installing.md says."""
    for name in subprocess.check_output(["git", "ls-files"], cwd=ROOT, text=True).splitlines():
        (folder / "source" / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, folder / "source" / name)
    uv("build", "--python", python, folder / "source", HITFIRE_PURE=int(not compiled))
    return next(folder.glob("source/dist/*.whl"))


def conda_python(version, platform):
    """The folder of conda-forge's Python for a platform, which need not be this one."""
    folder = DOWNLOADS / f"python-{version}-{platform}"
    if not (folder / "fetched").exists():
        shutil.rmtree(folder, ignore_errors=True)
        command = ["micromamba", "create", "--yes", "--quiet", "--override-channels"]
        command += ["--channel", "conda-forge", "--platform", platform, "--prefix", folder]
        env = clean_environment(CONDA_OVERRIDE_WIN=10)
        subprocess.run([*command, f"python={version}"], env=env, check=True)
        (folder / "fetched").touch()
    return folder
