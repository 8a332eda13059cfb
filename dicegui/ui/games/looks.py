"""How each game on the shelf is drawn."""

from dicegui.features.games.collect import Album
from dicegui.features.games.craps import PassLine
from dicegui.features.games.decay import Sample
from dicegui.features.games.horse_race import RaceDay
from dicegui.features.games.pig import Sty
from dicegui.features.games.who_wins import Contest
from dicegui.features.games.written import Playthrough
from dicegui.ui.games.boards import draw_album, draw_pass_line, draw_sample, draw_values
from dicegui.ui.games.races import draw_contest, draw_horses, draw_sty
from dicegui.ui.play.board import Look, Looks

LOOKS: Looks = {
    RaceDay: Look(draw_horses, 0.4),
    Contest: Look(draw_contest, 0.36),
    Sty: Look(draw_sty, 0.31),
    Album: Look(draw_album),
    Sample: Look(draw_sample, 0.33),
    PassLine: Look(draw_pass_line),
    Playthrough: Look(draw_values, 0.3),
}
