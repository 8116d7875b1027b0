"""Checks the rules of docs/architecture.md: which folder may include which, and one meaning for each type's name."""

import re
import sys
from collections import defaultdict
from pathlib import Path

# Lowest first. Folders that share a line may not include each other.
LAYERS = [
    {"language/numbers"},
    {"language/formulas"},
    {"language/reading", "engine/regions"},
    {"engine/algebra"},
    {"engine/asymptotics"},
    {"engine/ranges", "engine/summation"},
    {"engine/unfolding"},
    {"engine/proof"},
    {"engine/search"},
    {"numerics/domain"},
    {"numerics/sums", "numerics/evidence", "numerics/machine"},
    {"theory/library"},
    {"theory/assessment"},
    {"theory/simulation"},
    {"output/documents"},
    {"output/reports"},
    {"interfaces/api"},
]
# These use nothing but the public headers.
CLIENTS = {"interfaces/cli", "interfaces/python"}
# The second opinion must not share the engine's code, and the output must not call it. Both may read its results.
WITHOUT_ENGINE = {"numerics/evidence", "output/documents", "output/reports"}
ENGINE = tuple(f"engine/{part}/" for part in ("algebra", "asymptotics", "summation", "unfolding", "proof", "search"))
RESULTS = {"engine/proof/step.hpp", "engine/proof/answers.hpp"}


def allowed_folders(folder: str) -> set[str]:
    allowed = {folder, "stepcheck"}
    if folder in CLIENTS or folder == "stepcheck":
        return allowed
    for layer in LAYERS:
        if folder in layer:
            return allowed
        allowed |= layer
    sys.exit(f"src/{folder} is in no layer")


def faults(root: Path) -> list[str]:
    found = []
    homes = defaultdict(list)
    for path in sorted([*root.glob("src/**/*.[ch]pp"), *root.glob("include/*/*.hpp")]):
        relative = path.relative_to(root)
        folder = "/".join(relative.parent.parts[1:])
        text = path.read_text(encoding="utf-8")
        for included in re.findall(r'^#include "(.+)"', text, re.MULTILINE):
            is_barred = folder in WITHOUT_ENGINE and included.startswith(ENGINE) and included not in RESULTS
            if is_barred or included.rpartition("/")[0] not in allowed_folders(folder):
                found.append(f"{relative} may not include {included}")
        # A public type may share its name with the internal one that it publishes.
        if folder != "stepcheck":
            for name in re.findall(r"^(?:struct|class|enum class) (\w+) [{:]", text, re.MULTILINE):
                homes[name].append(str(relative))
    return found + [f"{name} names a type in each of {paths}" for name, paths in homes.items() if paths[1:]]


if __name__ == "__main__":
    sys.exit("\n".join(faults(Path(__file__).resolve().parent.parent)) or 0)
