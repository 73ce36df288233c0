import re

from daisy.protocol.constants import JobPriority
from support.running import ROOT


def test_the_public_priorities_are_those_of_the_protocol():
    source = (ROOT / "addons/daisy/src/kits/job.gd").read_text()
    body = re.search(r"enum Priority \{(.*?)\}", source, re.S)[1]
    assert re.findall(r"^\t(\w+),", body, re.M) == [each.name for each in JobPriority]
