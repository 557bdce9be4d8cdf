"""Which tests `--quick` runs. Their fixtures decide, so no test needs a mark."""

# All their tests need full WordNet, and spaCy and Schemathesis take seconds to import.
COSTLY_TO_IMPORT = {"test_other_libraries.py", "test_contract.py"}
_COSTLY = {"loaded_settings", "postgres", "redis_server", "browser", "shared_data"}
_COSTLY_CHOICES = {
    "fresh_workspace",
    "fresh_postgres_workspace",
    "empty_postgres_workspace",
    "tiny_postgres_workspace",
}
# A `lexdb` process loads all of WordNet, unless it is given a tiny installation.
_PROCESSES = {"run_cli", "start_cli", "start_server"}


def is_quick(item):
    fixtures = set(item.fixturenames)
    # A fixture such as `each_empty_workspace` asks for the one that its parameter names.
    parameters = item.callspec.params.values() if hasattr(item, "callspec") else ()
    chosen = {value for value in parameters if isinstance(value, str)}
    if fixtures & _COSTLY or chosen & (_COSTLY | _COSTLY_CHOICES):
        return False
    return not fixtures & _PROCESSES or "tiny_settings" in fixtures
