"""The settings of a `DaisyProfile`. The class that declares a setting decides who gets it."""

from dataclasses import dataclass

from daisy.protocol.columns import Floats, Table
from daisy.protocol.enums import ReportMode
from daisy.protocol.settings import ABOVE_ZERO, SHARE, Limits, defaults_of, setting

GROUPS = (
    "Movement",
    "Body",
    "Navigation",
    "Arrival",
    "Getting Stuck",
    "Sight",
    "Detection Meter",
    "Hearing",
    "Finding Bodies",
    "Memory and Awareness",
    "Reporting",
)
"""The inspector's groups, in order."""


@dataclass(eq=False)
class MovementSettings(Table):
    """The settings that the server gets as movement columns."""

    walk_speed: Floats = setting(
        "Movement",
        3.0,
        "Walking speed in metres per second. Orders use it unless they ask for another pace.",
        (0.1, 10, 0.05),
        "m/s",
        ABOVE_ZERO,
    )
    run_speed: Floats = setting(
        "Movement",
        6.0,
        "Speed in metres per second on an order whose pace is [constant DaisyOrder.PACE_RUN].",
        (0.1, 20, 0.05),
        "m/s",
        ABOVE_ZERO,
    )
    crouch_speed: Floats = setting(
        "Movement",
        1.5,
        "Top speed in metres per second on an order whose stance is [constant "
        "DaisyOrder.STANCE_CROUCH].",
        (0.1, 5, 0.05),
        "m/s",
        ABOVE_ZERO,
    )
    turn_speed: Floats = setting(
        "Movement",
        540.0,
        "How fast the NPC turns, in degrees per second.",
        (10, 1440, 1),
        "°/s",
        ABOVE_ZERO,
    )
    radius: Floats = setting(
        "Body",
        0.4,
        "Radius of the NPC in metres. It sets the room that the NPC keeps from others, and the "
        "size of navmesh that it walks on. A physics body collides by its own shape, which "
        "should match.",
        (0.05, 3, 0.01),
        "m",
        ABOVE_ZERO,
    )
    flies: Floats = setting(
        "Movement",
        False,
        "Whether the NPC ignores the navmesh and gravity, and steers through open air.",
    )
    arrival_distance: Floats = setting(
        "Arrival",
        0.5,
        "The NPC has arrived when its feet are within this many metres of the goal, measured "
        "across the ground.",
        (0.1, 5, 0.05),
        "m",
        ABOVE_ZERO,
    )
    arrival_height: Floats = setting(
        "Arrival",
        1.5,
        "Metres that the goal may be above or below the NPC's feet when it arrives. Keep this "
        "under the height of a storey.",
        (0.5, 5, 0.05),
        "m",
        ABOVE_ZERO,
    )
    follow_distance: Floats = setting(
        "Arrival",
        2.0,
        "Metres within which a follower stays of its leader, unless its order has an offset.",
        (0.5, 20, 0.1),
        "m",
        ABOVE_ZERO,
    )
    interact_reach: Floats = setting(
        "Arrival",
        1.5,
        "Metres within which the NPC must be of a thing to interact with it.",
        (0.5, 5, 0.05),
        "m",
        ABOVE_ZERO,
    )
    facing_tolerance: Floats = setting(
        "Arrival",
        5.0,
        "The NPC counts as facing a place when it is turned no more than this many degrees from "
        "it.",
        (1, 45, 0.5),
        "°",
        ABOVE_ZERO,
    )
    stuck_distance: Floats = setting(
        "Getting Stuck",
        0.25,
        "Metres that the NPC must advance along its route in each [member stuck_time], or it "
        "counts as making no progress.",
        (0.05, 2, 0.05),
        "m",
        ABOVE_ZERO,
    )
    stuck_time: Floats = setting(
        "Getting Stuck",
        2.0,
        "Seconds without progress after which the NPC looks for a new route. After as long again, "
        "its order ends as blocked.",
        (0.5, 10, 0.1),
        "s",
        ABOVE_ZERO,
    )
    crowd_patience: Floats = setting(
        "Getting Stuck",
        30.0,
        "Seconds that the NPC queues behind other NPCs before the wait counts as no progress.",
        (1, 120, 0.5),
        "s",
        ABOVE_ZERO,
    )
    opens_doors: Floats = setting(
        "Navigation",
        True,
        "Whether the NPC opens and closes a [DaisyDoor]. Switch it off for an animal, which then "
        "passes only doors that stand open.",
    )


@dataclass(eq=False)
class SenseSettings(Table):
    """The settings that the server gets as sense columns."""

    sight_range: Floats = setting(
        "Sight",
        30.0,
        "How far the NPC sees in full light, in metres. With 0 it is blind.",
        (0, 100, 0.5),
        "m",
    )
    sight_angle: Floats = setting(
        "Sight",
        110.0,
        "Full width of the vision cone in degrees, measured across the ground.",
        (1, 360, 1),
        "°",
        Limits(0, 360),
    )
    vertical_angle: Floats = setting(
        "Sight",
        120.0,
        "Full height of the vision cone in degrees. With 180 the NPC sees straight up and down.",
        (1, 180, 1),
        "°",
        Limits(0, 180),
    )
    focus_angle: Floats = setting(
        "Sight",
        60.0,
        "Full width in degrees of the middle of the vision cone, where sight is at full strength.",
        (0, 360, 1),
        "°",
        Limits(0, 360),
    )
    peripheral_strength: Floats = setting(
        "Sight",
        0.3,
        "Strength of sight at the edge of the vision cone, as a share of full strength.",
        (0, 1, 0.01),
        limits=SHARE,
    )
    keep_range_factor: Floats = setting(
        "Sight",
        1.2,
        "Multiplies the range of sight for a subject that the NPC already sees, so that sight is "
        "kept farther off than it is gained.",
        (1, 2, 0.05),
        "x",
        Limits(1),
    )
    max_look_angle: Floats = setting(
        "Sight",
        70.0,
        "Degrees that the NPC can turn its head to either side of its body. The vision cone turns "
        "with the head. With 0 it always looks the way that its body faces.",
        (0, 180, 1),
        "°",
        Limits(0, 180),
    )
    head_turn_speed: Floats = setting(
        "Sight",
        180.0,
        "How fast the NPC turns its head, in degrees per second.",
        (10, 720, 1),
        "°/s",
        ABOVE_ZERO,
    )
    dark_range: Floats = setting(
        "Sight", 2.0, "How far the NPC sees without any light, in metres.", (0, 10, 0.1), "m"
    )
    night_vision: Floats = setting(
        "Sight",
        0.0,
        "The share of darkness that the NPC's sight ignores. With 1 it sees as if in full light.",
        (0, 1, 0.01),
        limits=SHARE,
    )
    fill_time_near: Floats = setting(
        "Detection Meter",
        0.3,
        "Seconds that a still subject in plain view takes to fill the detection meter from right "
        "before the NPC's eyes.",
        (0.05, 5, 0.05),
        "s",
        Limits(0.01),
    )
    fill_time_far: Floats = setting(
        "Detection Meter",
        3.0,
        "Seconds that a still subject in plain view takes to fill the detection meter from the "
        "end of the NPC's sight range.",
        (0.05, 20, 0.05),
        "s",
        Limits(0.01),
    )
    motion_gain: Floats = setting(
        "Detection Meter",
        0.15,
        "The share by which the detection meter fills faster for each m/s of the subject's speed, "
        "up to 6 m/s.",
        (0, 1, 0.01),
    )
    notice_threshold: Floats = setting(
        "Detection Meter",
        0.5,
        "Level of the detection meter, from 0 to 1, at which the NPC notices a subject with low "
        "confidence. A full meter makes it certain.",
        (0.05, 1, 0.01),
        limits=Limits(0.01, 1),
    )
    drain_time: Floats = setting(
        "Detection Meter",
        4.0,
        "Seconds that a full detection meter takes to empty while the subject is unseen.",
        (0.1, 30, 0.1),
        "s",
        Limits(0.01),
    )
    lose_sight_time: Floats = setting(
        "Detection Meter",
        0.5,
        "Seconds for which a subject can be unseen before the NPC has lost sight of it.",
        (0, 5, 0.05),
        "s",
    )
    hearing: Floats = setting(
        "Hearing",
        1.0,
        "Multiplies the radius within which the NPC hears each sound. With 0 it is deaf.",
        (0, 4, 0.05),
        "x",
    )
    hearing_threshold: Floats = setting(
        "Hearing",
        0.02,
        "The loudness that a sound must exceed to be heard. A sound's loudness is 1 at its source "
        "and 0 at its radius.",
        (0, 1, 0.01),
        limits=SHARE,
    )
    hearing_error: Floats = setting(
        "Hearing",
        0.1,
        "How far off the NPC's guess of where a sound came from can be, as a share of the "
        "distance to the sound.",
        (0, 1, 0.01),
        limits=SHARE,
    )
    body_range: Floats = setting(
        "Finding Bodies",
        8.0,
        "Metres within which the NPC can find a lit dead or unconscious body in its vision cone.",
        (0, 30, 0.1),
        "m",
    )
    body_time: Floats = setting(
        "Finding Bodies",
        1.5,
        "Seconds for which a lit dead or unconscious body must be in view before the NPC finds it.",
        (0.1, 10, 0.05),
        "s",
        Limits(0.01),
    )
    body_light: Floats = setting(
        "Finding Bodies",
        0.3,
        "The least light level, from 0 to 1, at which a dead or unconscious body counts as lit.",
        (0, 1, 0.01),
        limits=SHARE,
    )
    body_close_range: Floats = setting(
        "Finding Bodies",
        1.5,
        "Metres within which the NPC finds a dead or unconscious body in any light and in any "
        "direction.",
        (0, 5, 0.1),
        "m",
    )
    body_close_time: Floats = setting(
        "Finding Bodies",
        2.0,
        "Seconds for which the NPC must stay within [member body_close_range] of a body to find "
        "it.",
        (0.1, 10, 0.05),
        "s",
        Limits(0.01),
    )
    memory_time: Floats = setting(
        "Memory and Awareness",
        30.0,
        "Seconds in which the NPC's confidence in what it last perceived runs out. Then it "
        "forgets that knowledge entry ([DaisyKnowledge]).",
        (1, 300, 0.5),
        "s",
        Limits(0.01),
    )
    attention: Floats = setting(
        "Memory and Awareness",
        6,
        "Number of hostile NPCs that the NPC keeps track of in a large battle: the nearest in "
        "view, and as many that its squad has reported. Targets ([DaisyTarget]) are always "
        "tracked. With 0 there is no limit, and a battle costs the square of its size.",
        (0, 50, 1),
        recorded=0,
    )
    damage_guess_distance: Floats = setting(
        "Memory and Awareness",
        10.0,
        "When it is hurt, the NPC guesses that the attacker is in the right direction, but no "
        "more than this many metres away.",
        (0, 50, 0.5),
        "m",
    )
    suspicious_time: Floats = setting(
        "Memory and Awareness",
        8.0,
        "Seconds for which the NPC stays suspicious without a new cause.",
        (0.5, 120, 0.5),
        "s",
        Limits(0.01),
    )
    alert_time: Floats = setting(
        "Memory and Awareness",
        20.0,
        "Seconds for which the NPC stays alert without a new cause.",
        (0.5, 120, 0.5),
        "s",
        Limits(0.01),
    )
    combat_time: Floats = setting(
        "Memory and Awareness",
        10.0,
        "Seconds until the NPC's awareness falls from combat to alert. They begin again when it is "
        "certain of a hostile, is attacked, or notices something alarming such as a gunshot.",
        (0.5, 120, 0.5),
        "s",
        Limits(0.01),
    )
    report_mode: Floats = setting(
        "Reporting",
        ReportMode.AUTOMATIC,
        "How the NPC's [DaisyCommander] and squad learn what it has noticed.",
    )
    report_delay: Floats = setting(
        "Reporting",
        1.0,
        "Seconds from noticing something to reporting or shouting. An NPC that is silenced sooner "
        "has told nobody.",
        (0, 10, 0.05),
        "s",
    )
    shout_radius: Floats = setting(
        "Reporting",
        25.0,
        "Radius in metres within which the NPC's shout is heard.",
        (0, 100, 0.5),
        "m",
    )
    shout_interval: Floats = setting(
        "Reporting",
        3.0,
        "Minimum time between two of the NPC's shouts, in seconds.",
        (0.5, 30, 0.1),
        "s",
        Limits(0.1),
    )


@dataclass
class AddonSettings:
    """The settings that the addon reads, and that have no column of their own."""

    avoidance: bool = setting(
        "Movement",
        True,
        "Whether the NPC steers round other NPCs, agents and obstacles. Without avoidance, a "
        "plain node costs several times less.",
        before="flies",
    )
    acceleration: float = setting(
        "Movement",
        0.0,
        "How hard the NPC speeds up and brakes, in metres per second squared. With 0 it reaches "
        "any speed in 0.2 s, and a [RigidBody3D] uses 30. A rigid body pushes with this times its "
        "mass. It does not apply to a body that the game or root motion moves.",
        (0, 100, 0.5),
        "m/s²",
        before="turn_speed",
    )
    corner_radius: float = setting(
        "Movement",
        0.5,
        "Radius in metres of the curve in which the NPC takes a corner at full speed, where the "
        "navmesh has room. With 0 it changes direction at once. It does not apply to a "
        "flier, a [RigidBody3D], or a body that the game or root motion moves.",
        (0, 3, 0.05),
        "m",
        before="turn_speed",
    )
    min_flight_height: float = setting(
        "Movement",
        0.0,
        "Metres that a flier keeps between its feet and the ground or roof below, where there is "
        "room. A lower goal counts as reached from this height. With 0 it flies as low as its "
        "goal.",
        (0, 30, 0.1),
        "m",
    )
    max_flight_height: float = setting(
        "Movement",
        0.0,
        "Metres above the ground or roof below that a flier stays under, where it can. A higher "
        "goal counts as reached from this height. With 0 there is no limit.",
        (0, 30, 0.1),
        "m",
    )
    height: float = setting(
        "Body",
        1.8,
        "Height of the NPC in metres. It passes under anything that is higher.",
        (0.1, 5, 0.01),
        "m",
        ABOVE_ZERO,
    )
    step_height: float = setting(
        "Body",
        0.4,
        "Height in metres of the highest step that the NPC walks up. Match the navmesh's Max "
        "Climb.",
        (0.05, 1.5, 0.01),
        "m",
        ABOVE_ZERO,
    )
    solid_mask: int = setting(
        "Body",
        1,
        "The physics layers that an NPC without a physics body stands on and is stopped by.",
        export="export_flags_3d_physics",
    )
    navigation_layers: int = setting(
        "Navigation",
        1,
        "The layers of the navigation regions and links that the NPC may use. Daisy keeps layers "
        "24 to 32 for itself.",
        export="export_flags_3d_navigation",
    )
    can_swim: bool = setting(
        "Navigation", False, "Whether the NPC may cross a [DaisyArea] of deep water."
    )
    max_drop: float = setting(
        "Navigation",
        2.5,
        "Height in metres of the highest ledge that the NPC drops from, on a [DaisyNavRegion]. "
        "With 0 it never drops.",
        (0, 10, 0.1),
        "m",
    )
    max_jump: float = setting(
        "Navigation",
        0.0,
        "Width in metres of the widest gap that the NPC jumps, on a [DaisyNavRegion]. With 0 it "
        "never jumps.",
        (0, 10, 0.1),
        "m",
    )
    link_timeout: float = setting(
        "Navigation",
        10.0,
        "Seconds that the NPC waits for [method NPCEntity.finish_link] before the link counts as "
        "refused.",
        (1, 60, 0.5),
        "s",
        ABOVE_ZERO,
    )
    threat: float = setting(
        "Memory and Awareness",
        1.0,
        "How dangerous the NPC looks to others, as a multiple of light infantry.",
        (0, 10, 0.1),
        "x",
    )


KINDS = MovementSettings, SenseSettings, AddonSettings

DEFAULTS = defaults_of(*KINDS)
"""The default of every setting, by name."""
