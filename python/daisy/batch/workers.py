"""Where a sweep's runs happen: in Godot processes on this machine, or on a Dask cluster."""

import sys
from collections.abc import Generator
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path
from typing import Any

from daisy.batch import game_archive, outcomes
from daisy.batch.outcomes import Job
from daisy.tools.godot import SetupError
from daisy.tools.godot.locate import ensure_godot

Results = Generator[tuple[Job, dict[str, Any]], None, None]
"""In the order in which they finish. Closing it calls off the rest."""


def locally(jobs: list[Job], project: Path, at_once: int) -> Results:
    ensure_godot()
    pool = ThreadPoolExecutor(at_once)  # each thread only waits for its Godot
    try:
        futures = {pool.submit(outcomes.perform, job, project): job for job in jobs}
        for future in as_completed(futures):
            yield futures[future], future.result()
    finally:
        pool.shutdown(cancel_futures=True)


def on_cluster(jobs: list[Job], project: Path, address: str, fingerprint: str) -> Results:
    try:
        import distributed
    except ImportError as error:
        fix = f'"{sys.executable}" -m pip install distributed'
        raise SetupError(f"--scheduler needs Daisy's extra `dask`. Run: {fix}") from error
    try:
        client = distributed.Client(address, timeout=10)
    except (OSError, ValueError) as error:
        raise SetupError(f"No Dask scheduler answers at {address}. Check the address.") from error
    with client:
        try:
            client.wait_for_workers(1, timeout=60)
        except TimeoutError as error:
            raise SetupError(f"{address} has no workers. Start some with `dask worker`.") from error
        # Part of the graph, unlike scattered data, outlives the worker that held it.
        packed = client.submit(bytes, game_archive.pack(project), key=f"game-{fingerprint}")
        futures = {
            client.submit(_perform, job, packed, fingerprint, pure=False): job for job in jobs
        }
        for future in distributed.as_completed(futures):
            try:
                result = future.result()
            except Exception as error:
                result = {"error": f"a worker failed with {error!r}. Has it the same Daisy?"}
            yield futures[future], result


def _perform(job: Job, packed: bytes, fingerprint: str) -> dict[str, Any]:
    import distributed

    shared = Path(distributed.get_worker().local_directory).parent
    return outcomes.perform(job, game_archive.unpack(packed, shared / f"daisy-{fingerprint}"))
