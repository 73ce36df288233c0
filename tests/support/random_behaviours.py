"""Random behaviour files, in the many ways in which people lay YAML out."""

import itertools

CONDITIONS = ["sees_hostile", {"heard": "gunshot"}, {"is_near": {"place": "home", "distance": 3}}]
ACTIONS = [
    "patrol",
    "report",
    {"wait": 2},
    {"wait": "$pause"},
    {"move_to": [1, 0, -2]},
    {"move_to": {"sound": "gunshot"}},
    {"move_to": {"place": {"board": "spot"}, "pace": "run"}},
    {"remember": {"key": "spot", "value": "own_position"}},
    {"announce": {"name": "hello", "value": "'Hi, #1: you'"}},
    {"rest": {"seconds": 3}},
]


def behaviour(chance, depth=3):
    """Returns a behaviour as plain data."""

    def some(least=1):
        return [behaviour(chance, depth - 1) for _ in range(chance.randint(least, 3))]

    def condition():
        return chance.choice(CONDITIONS)

    def machine():
        states = [{"name": f"S{at}", "do": each} for at, each in enumerate(some(2))]
        for at, state in enumerate(states):
            way = {"to": f"S{(at + 1) % len(states)}", "when": condition()}
            state["transitions"] = chance.choice([way, [way, {"to": "success", "after": 9}]])
        return {"machine": chance.choice([states, {"history": "true", "states": states}])}

    def utility():
        inputs = ["own_health", {"input": {"board": "mood"}, "curve": {"quadratic": 3}}]
        return {
            "utility": [
                {"name": f"O{at}", "do": each, "considerations": inputs[at % 2 :]}
                for at, each in enumerate(some())
            ]
        }

    def goap():
        steps = [
            {"name": f"P{at}", "do": each, "gives": {"fed": "true"}}
            for at, each in enumerate(some())
        ]
        return {"goap": {"goals": [{"name": "Eat", "wants": {"fed": "true"}}], "steps": steps}}

    makers = [lambda: chance.choice(ACTIONS), condition]
    if depth:
        makers = [
            *makers[: depth < 3],
            lambda: {chance.choice(["sequence", "steps", "selector", "parallel"]): some()},
            lambda: {"sequence": [condition(), *some()]},
            lambda: {"selector": {"memory": "true", "children": some()}},
            lambda: {"cooldown": {"seconds": 4, "do": some()[0]}},
            lambda: {"repeat": some()[0]},
            *(machine, utility, goap),
        ]
    return chance.choice(makers)()


def file_text(chance):
    rest = {"parameters": {"seconds": 1}, "do": {"steps": [{"wait": "$seconds"}, "look_around"]}}
    sections = {"exports": {"pause": 2}, "subtrees": {"rest": rest}, "behaviour": behaviour(chance)}
    text = (
        "# note 0\n" + "\n".join(_Writer(chance).block(sections, 0)) + "\n" * chance.randint(0, 2)
    )
    return text.replace("\n", "\r\n") if chance.random() < 0.25 else text


class _Writer:
    def __init__(self, chance):
        self.chance, self.numbers = chance, itertools.count(1)
        self.indent, self.level_lists = chance.choice([2, 2, 3, 4]), chance.random() < 0.3

    def note(self, odds, before="  "):
        return f"{before}# note {next(self.numbers)}" if self.chance.random() < odds else ""

    def flow(self, data, margin):
        if not isinstance(data, dict | list):
            return str(data)
        parts = (
            [f"{key}: {self.flow(value, margin)}" for key, value in data.items()]
            if isinstance(data, dict)
            else [self.flow(each, margin) for each in data]
        )
        comma = self.chance.choice([", ", ", ", ",  ", f",{self.note(0.5)}\n{' ' * (margin + 4)}"])
        pad = self.chance.choice(["", "", " "])
        return ("{%s}" if isinstance(data, dict) else "[%s]") % (pad + comma.join(parts) + pad)

    def block(self, data, margin):
        lines, pad = [], " " * margin
        pairs = data.items() if isinstance(data, dict) else [(None, each) for each in data]
        for index, (key, value) in enumerate(pairs):
            if index:
                lines += [""] * (self.chance.random() < 0.1)
                lines += filter(None, [self.note(0.05, ""), self.note(0.15, pad)])
            head = pad + ("-" if key is None else f"{key}:")
            is_short = len(str(value)) < 90
            if not isinstance(value, dict | list) or self.chance.random() < (
                0.6 if is_short else 0.05
            ):
                lines.append(f"{head} {self.flow(value, margin)}{self.note(0.15)}")
            elif key is None:
                first, *rest = self.block(value, margin + 2)
                lines += [head + first[margin + 1 :], *rest]
            else:
                indent = 0 if self.level_lists and isinstance(value, list) else self.indent
                lines += [head + self.note(0.15), *self.block(value, margin + indent)]
        return lines
