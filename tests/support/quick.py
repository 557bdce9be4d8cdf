"""Which tests `--quick` runs: those with no costly fixture and no `slow` mark."""

# All their tests need full WordNet, and spaCy and Schemathesis take seconds to import.
COSTLY_TO_IMPORT = {"test_other_libraries.py", "test_contract.py"}
_COSTLY = {
    *("loaded_settings", "fresh_workspace", "shared_data", "tiny_encoder"),
    *("postgres", "fresh_postgres_workspace", "empty_postgres_workspace", "tiny_postgres_workspace"),
    *("redis_server", "browser", "torch", "run_cli", "start_cli", "start_server"),
}


def is_quick(item):
    # A fixture such as `each_empty_workspace` asks for the one that its parameter names.
    parameters = item.callspec.params.values() if hasattr(item, "callspec") else ()
    needed = {*item.fixturenames, *(value for value in parameters if isinstance(value, str))}
    return not (needed & _COSTLY or item.get_closest_marker("slow"))
