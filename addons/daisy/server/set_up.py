"""Gives this copy of the game a Python of its own, in .daisy/venv. It takes no arguments.

python3 addons/daisy/server/set_up.py
"""

import sys


def main() -> int:
    if len(sys.argv) > 1:
        print(__doc__)
        return 0 if sys.argv[1] in ("-h", "--help") else 2
    sys.dont_write_bytecode = True
    import boot

    problem = boot.find_source()
    if sys.hexversion < 0x030B0000:
        problem = "This is Python " + sys.version.split()[0] + ". Run it with 3.11 or newer."
    if not problem:
        from daisy.tools.godot import SetupError
        from daisy.tools.shipping import environment

        try:
            environment.set_up(boot.PROJECT)
            return 0
        except (SetupError, OSError) as error:
            problem = str(error)
    print(boot.PROBLEM + problem, file=sys.stderr)
    return 1


if __name__ == "__main__":
    sys.exit(main())
