"""What each machine spends on a submission, with a Dask scheduler and workers on loopback."""

import json
import tempfile
import time
from pathlib import Path

import click
import distributed
import peers
import psutil
from notebooks import RIGHT, plain_notebook, student_cells
from timing import compile_bytecode, cost, write


@click.command()
@click.option("--size", default=2000, help="Submissions.")
@click.option("--realistic", is_flag=True, help="A third are wrong; all plot and experiment.")
def main(size, realistic):
    compile_bytecode()
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 2}
    with (
        tempfile.TemporaryDirectory() as name,
        distributed.LocalCluster(n_workers=2, **options) as cluster,
    ):
        write((folder := Path(name)) / "hw1.toml", f"exercises = {json.dumps(list(RIGHT))}")
        for seed in range(size):
            write(folder / f"work/s{seed}.ipynb", plain_notebook(student_cells(seed, realistic)))
        # The scheduler is in this process, and the command is its only child to end.
        scheduler, head = -time.process_time(), -sum(psutil.Process().cpu_times()[2:4])
        spent = cost(
            folder, f"statgrade grade hw1.toml work --scheduler {cluster.scheduler_address}"
        )
        scheduler, head = (
            scheduler + time.process_time(),
            head + sum(psutil.Process().cpu_times()[2:4]),
        )
        passed = peers.full_marks(folder / "hw1-graded/grades.csv", "student", "total", "max")
        stored = sum(file.stat().st_size for file in folder.glob("[.h]*/**/*"))
    assert passed == {f"s{seed}" for seed in range(size) if not realistic or seed % 3}
    parts = {
        "the command": head,
        "the scheduler": scheduler,
        "the workers": spent.cpu - head - scheduler,
    }
    for part, seconds in parts.items():
        print(f"CPU of {part:14} {1000 * seconds / size:6.1f} ms a submission")
    print(f"{spent.seconds:.0f} s, and {spent.megabytes:.0f} MB in the command")
    print(f"{stored / size / 1000:.0f} kB a submission on the disk")


if __name__ == "__main__":
    main()
