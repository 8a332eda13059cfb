"""How each game on the shelf is drawn."""

from dicegui.features.games.collect import Album
from dicegui.features.games.craps import PassLine
from dicegui.features.games.decay import Sample
from dicegui.features.games.written import Playthrough
from dicegui.ui.games.boards import draw_album, draw_pass_line, draw_sample, draw_values
from dicegui.ui.play.board import Look, Looks

LOOKS: Looks = {
    Album: Look(draw_album),
    Sample: Look(draw_sample, 0.33),
    PassLine: Look(draw_pass_line),
    Playthrough: Look(draw_values, 0.3),
}
