"""The kits' share of a tick. Each pass returns at once in a game that does not use its kit."""

from collections.abc import Callable

from daisy.kits import job_assignment, object_choice, racing
from daisy.protocol.frames import Frame, Reply
from daisy.scripting.host import ScriptHost

KIT_PASSES: tuple[Callable[[ScriptHost, Frame, Reply], None], ...] = (
    object_choice.drop_claims_of_departed,
    job_assignment.fill_vacancies,
    racing.plan_cars,
)
