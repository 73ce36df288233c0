import sys

from daisy.cli.main import main

sys.exit(main())
