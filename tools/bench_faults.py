"""What checkpoints, saves and a lost server cost a game that runs in real time."""

from tools.bench_runs import Bench, Costs, print_result

SCENE = "res://scenes/bench/faults.tscn"
STEPS = {
    "save": ("saving", None),
    "load": ("loading", None),
    "kill": ("taking over from a killed server", 3),
    "hang": ("taking over from a hung server", 3),
}


def measure(bench: Bench, count: int, ticks: int) -> None:
    scene = {"side": "commanded", "at_peace": True, "count": count}
    figures = bench.play(
        SCENE,
        real_time=True,
        allow=["Daisy: the server (ended|did not)"],
        settings={"daisy/server_timeout": 1.2},
        properties={"warming_ticks": ticks // 4, "measuring_ticks": ticks, **scene},
    )
    python = Costs.from_samples(figures["ticks"]).python
    print(f"\n{count:,} guards with a Commander each, in real time, for {ticks:,} ticks")
    print_result("metres walked", figures["metres"])
    print_result("worst reply and checkpoint, ms", python.max())
    print_result("late replies", figures["late"], 0)
    print_result("a save, MB", figures["save_bytes"] / 1e6)
    for step, (label, limit) in STEPS.items():
        print_result(f"{label}, s", figures[step][0], limit)
        print_result("  its longest frame, ms", figures[step][1])
