"""Through whose eyes a client looks."""

from hungergames.view.scene import Scene
from hungergames.view.watcher import Watcher


def flush(viewer: Watcher, scene: Scene, shown: int | None) -> int | None:
    """Returns the entity's id, or None for their own. A client ignores one that it lacks."""
    player = viewer.player
    target = player.camera
    wanted = target.id if target and scene.viewers_of(target.id) & viewer.bit else None
    if wanted != shown:
        viewer.send(viewer.wire.camera(wanted or player.id))
    return wanted
