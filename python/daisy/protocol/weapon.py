"""The settings of a `DaisyWeapon`."""

from dataclasses import dataclass
from enum import IntEnum

from daisy.protocol.columns import Floats, Table
from daisy.protocol.settings import Limits, setting

GROUPS = ("", "Timing", "Ammunition", "Aim", "Blast", "Sound")
"""The inspector's groups, in order."""

ANNOUNCED = ("name", "type", "min_range", "max_range", "blast_radius")
"""The settings that scripts are told of. Only a change to one of these emits `changed`."""


class WeaponType(IntEnum):
    MELEE = 0
    RANGED = 1
    THROWN = 2
    AREA = 3


@dataclass
class WeaponNames:
    """The settings that are text, and so cannot be columns."""

    name: str = setting(
        "",
        "",
        "The name by which an order asks for this weapon. An order may also name its type, such "
        'as [code]&"melee"[/code].',
    )
    sound: str = setting(
        "Sound",
        "gunshot",
        "The kind of sound that NPCs hear from an attack, or from its blast. If it is empty, they "
        "hear nothing.",
        export='export_custom(PROPERTY_HINT_ENUM_SUGGESTION, "gunshot,explosion,noise")',
    )


@dataclass(eq=False)
class WeaponSettings(Table):
    """The settings that are numbers or flags."""

    type: Floats = setting("", WeaponType.RANGED, "How the weapon reaches its target.")
    damage: Floats = setting(
        "",
        10.0,
        "Hit points that one melee strike or shot takes, or that a blast takes at its centre.",
        (0, 200, 0.5),
    )
    min_range: Floats = setting(
        "",
        0.0,
        "The weapon is not used on a target that is nearer than this many metres.",
        (0, 50, 0.1),
        "m",
    )
    max_range: Floats = setting(
        "",
        25.0,
        "The weapon is not used on a target that is farther than this many metres. A shot ends at "
        "this distance.",
        (0.1, 200, 0.1),
        "m",
        Limits(0.1, 10000),
    )
    resolves_hits: Floats = setting(
        "",
        True,
        "Whether Daisy works out what an attack hits. Switch it off if the game makes its own "
        "projectiles or hit boxes from [signal NPCEntity.attack_struck].",
    )
    also_blocked_by: Floats = setting(
        "",
        0,
        "The physics layers that stop an attack besides those in [member "
        "DaisyWorld.occlusion_mask], such as a layer for glass.",
        export="export_flags_3d_physics",
    )
    wind_up: Floats = setting(
        "Timing",
        0.5,
        "Seconds from the start of an attack to its first strike, which give the player warning.",
        (0.05, 3, 0.01),
        "s",
        Limits(0.05),
    )
    strikes_on_cue: Floats = setting(
        "Timing",
        False,
        "Whether the weapon strikes on the cue of the attack's animation, in place of after "
        "[member wind_up]. The NPC needs a [DaisyAnimator], and the clip a marker or a call of "
        "[method DaisyAnimator.strike].",
    )
    cue_timeout: Floats = setting(
        "Timing",
        2.0,
        "With [member strikes_on_cue], the seconds after which the weapon strikes although no cue "
        "has come.",
        (0.05, 10, 0.05),
        "s",
        Limits(0.05),
    )
    is_interruptible: Floats = setting(
        "Timing", False, "Whether an NPC that is hurt during the wind-up calls the attack off."
    )
    burst: Floats = setting(
        "Timing",
        1,
        "Number of melee strikes, shots or throws after one wind-up.",
        (1, 20, 1),
        limits=Limits(1),
    )
    burst_interval: Floats = setting(
        "Timing",
        0.1,
        "Seconds between two melee strikes, shots or throws of one burst.",
        (0.02, 1, 0.01),
        "s",
        Limits(0.01),
    )
    cooldown: Floats = setting(
        "Timing", 1.0, "Seconds from the end of a burst to the next wind-up.", (0, 20, 0.05), "s"
    )
    magazine: Floats = setting(
        "Ammunition",
        0,
        "Number of rounds between two reloads. With 0 the weapon needs no ammunition.",
        (0, 200, 1),
    )
    spare_ammo: Floats = setting(
        "Ammunition",
        -1,
        "Number of rounds that the NPC has to reload with. With -1 they never run out.",
        (-1, 500, 1),
        limits=Limits(-1),
    )
    reload_time: Floats = setting(
        "Ammunition",
        2.0,
        "Seconds that a reload takes. If [member cooldown] is shorter, the reload takes its place.",
        (0, 10, 0.05),
        "s",
    )
    reaction_time: Floats = setting(
        "Aim",
        1.0,
        "Multiplies [member DaisyDifficulty.reaction_time] for this weapon.",
        (0, 4, 0.05),
        "x",
    )
    accuracy: Floats = setting(
        "Aim",
        1.0,
        "Multiplies the accuracy that the [DaisyDifficulty] gives, for this weapon.",
        (0, 4, 0.05),
        "x",
    )
    sway: Floats = setting(
        "Aim",
        1.0,
        "Multiplies [member DaisyDifficulty.aim_sway] for this weapon.",
        (0, 4, 0.05),
        "x",
    )
    blast_radius: Floats = setting(
        "Blast",
        4.0,
        "Metres from a blast at which its damage has fallen evenly to nothing. Walls shield from "
        "a blast, and allies take no damage.",
        (0.5, 20, 0.1),
        "m",
        Limits(0.1, 1000),
    )
    fuse: Floats = setting(
        "Blast",
        1.5,
        "Seconds from when a thrown weapon lands to when it explodes.",
        (0, 10, 0.05),
        "s",
    )
    sound_radius: Floats = setting(
        "Sound",
        0.0,
        "Metres within which NPCs can hear the weapon. 0 uses the radius that [member "
        "DaisyWorld.sound_radii] lists for [member sound], or 10 m if it lists none.",
        (0, 200, 0.5),
        "m",
    )
