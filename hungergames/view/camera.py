"""Through whose eyes a client looks."""

from hungergames.view.scene import Scene
from hungergames.view.watcher import Watcher


def flush(viewer: Watcher, scene: Scene, shown: int | None) -> int | None:
    """Returns the entity's id, or None for their own. A client ignores one that it lacks."""
    player = viewer.player
    tracked = scene.tracked.get(player.camera.id) if player.camera else None
    wanted = tracked.entity.id if tracked and viewer in tracked.viewers else None
    if wanted != shown:
        viewer.send(viewer.wire.camera(wanted or player.id))
    return wanted
