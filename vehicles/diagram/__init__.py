"""A side-on cutaway of any design, as inline SVG styled by `css/diagram.css`.

`plates` holds the artwork, `placement` gives each system a piece of it, and `drawing` and
`thumbnails` write the SVG.
"""

from vehicles.diagram.drawing import draw
from vehicles.diagram.shapes import guess_shape
from vehicles.diagram.states import SystemState
from vehicles.diagram.thumbnails import sprites, thumbnail

__all__ = ["SystemState", "draw", "guess_shape", "sprites", "thumbnail"]
