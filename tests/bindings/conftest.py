import pytest
from installation import Tools


@pytest.fixture(scope="session")
def tools(tmp_path_factory: pytest.TempPathFactory) -> Tools:
    """As a game ships: without the debugger's library, so whatever runs here neither links nor loads that."""
    shipped = Tools(tmp_path_factory.mktemp("installed"))
    for path in list(shipped.library.parent.glob("libmindstack_debugger.*")):
        path.unlink()
    return shipped


@pytest.fixture(scope="session")
def debugger_tools(tmp_path_factory: pytest.TempPathFactory) -> Tools:
    return Tools(tmp_path_factory.mktemp("with_debugger"))
