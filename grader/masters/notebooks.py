"""Writing a notebook, for the commands that can wait for nbformat to load."""

from collections.abc import Iterable
from typing import Any

KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
Json = dict[str, Any]


def notebook_text(cells: Iterable[Json]) -> str:
    """Return a valid notebook. A cell needs only its `cell_type` and its `source`."""
    import nbformat

    made = []
    for number, cell in enumerate(cells):
        # Colab keeps the id in the metadata, and drops the other.
        own = str(cell.get("id", f"c{number}"))[:64]
        own = own if own.isascii() else f"c{number}"
        fields = cell | {"id": own, "metadata": cell.get("metadata", {}) | {"id": own}}
        new_cell = getattr(nbformat.v4, f"new_{cell['cell_type']}_cell")
        made.append(new_cell(**nbformat.from_dict(fields)))
    metadata = {"kernelspec": KERNEL, "language_info": {"name": "python"}}
    return f"{nbformat.writes(nbformat.v4.new_notebook(cells=made, metadata=metadata))}\n"
