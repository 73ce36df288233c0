from daisy.tools.godot import output

PRINTED = """WARNING: Jolt Physics job system exceeded the maximum number of jobs.
     at: CreateJob (modules/jolt_physics/spaces/jolt_job_system.cpp:125)
WARNING: Jolt Physics does not support this shape.
"""


def test_jolts_wait_for_a_busy_machine_is_no_warning_but_its_others_are():
    assert output.warnings_in(PRINTED) == ["WARNING: Jolt Physics does not support this shape."]
