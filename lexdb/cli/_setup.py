"""Setting up on first use, with progress on standard error."""

from lexdb.services.install.progress_bars import terminal_progress
from lexdb.services.install.setup import open_workspace
from lexdb.services.workspace import Workspace
from lexdb.workers.wake import wake_after_commits

__all__ = ["ready_workspace", "terminal_progress"]


def ready_workspace() -> Workspace:
    workspace = open_workspace()
    wake_after_commits(workspace)
    return workspace
