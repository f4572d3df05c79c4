"""Pins the public API of a release: `pin.py CHECKOUT` writes `src/generated/vX_Y_Z/`."""

import json
import os
import subprocess
import sys
from pathlib import Path

from api import Api, Crate, Json
from uses import uses

HERE = Path(__file__).resolve().parent
GUEST_TARGET = "wasm32-unknown-unknown"
# These are pinned a second time as a guest sees them: for wasm32, with no features.
GUEST_PACKAGES = ["orebit-abi", "orebit-core", "orebit-sdk"]
HEADER = (
    "// Written by `generator/pin.py`. Never edit it: each line stands for someone's program.\n"
)


def cargo(checkout: Path, *arguments: str) -> bytes:
    environment = {**os.environ, "RUSTDOC": str(HERE / "rustdoc-json")}
    command = ["cargo", *arguments, "--locked", "--no-deps"]
    return subprocess.check_output(command, cwd=checkout, env=environment)


def read(folder: Path, packages: list[str]) -> Api:
    return Api([Crate(folder / "doc" / f"{it.replace('-', '_')}.json") for it in packages])


def write(folder: Path, host: Api, guest: Api) -> None:
    """One file for each crate, and in it one module for each item."""
    for_guests = {line for export in guest.exports.values() for line in uses(guest, export)}
    files = {name: [HEADER] for name in sorted(host.crates)}
    for (_, kind), export in sorted(host.exports.items(), key=lambda it: it[1].paths):
        crate, *names = export.paths[0].split("::")
        lines = list(uses(host, export))
        is_host_only = lines[0] not in for_guests
        gate = '#[cfg(feature = "host")] '
        files[crate].append(f"{gate * is_host_only}mod {kind}_{'_'.join(names)} {{")
        for line in lines:
            files[crate].append(f"    {gate * (not is_host_only and line not in for_guests)}{line}")
        files[crate].append("}")
    folder.mkdir(parents=True, exist_ok=True)
    for name, lines in files.items():
        (folder / f"{name}.rs").write_text("\n".join(lines) + "\n")
    (folder / "mod.rs").write_text(HEADER + "".join(f"mod {name};\n" for name in files))


def main(checkout: Path) -> None:
    metadata: Json = json.loads(cargo(checkout, "metadata", "--format-version=1"))
    published = [it for it in metadata["packages"] if it["publish"] != []]
    cargo(checkout, "doc", "--lib", "--workspace", "--all-features")
    guests = [f"--package={it}" for it in GUEST_PACKAGES]
    cargo(checkout, "doc", "--lib", "--no-default-features", f"--target={GUEST_TARGET}", *guests)
    target = Path(metadata["target_directory"])
    host = read(target, [it["name"] for it in published])
    guest = read(target / GUEST_TARGET, GUEST_PACKAGES)
    release = "v" + published[0]["version"].replace(".", "_")
    write(HERE.parent / "src" / "generated" / release, host, guest)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        raise SystemExit("usage: pin.py CHECKOUT")
    main(Path(sys.argv[1]))
