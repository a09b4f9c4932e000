"""A PostgreSQL role for each kind of service, which can read its own kind's stores and no other."""

from collections.abc import Mapping

# Stores make their own schemas, so a new shard needs no new grant. This runs with its caller's rights: what the
# operator restores goes to the kind that it is named for, and one kind cannot take a name that is another's.
_HAND_OVER = """CREATE OR REPLACE FUNCTION public.fairtable_hand_over() RETURNS event_trigger
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    made record;
BEGIN
    FOR made IN SELECT object_type, object_identity,
            substring(coalesce(schema_name, object_identity) FROM '^fairtable_[a-z]+') AS kind
        FROM pg_event_trigger_ddl_commands() WHERE object_type IN ('schema', 'table', 'function', 'procedure')
    LOOP
        IF made.kind <> current_user THEN
            EXECUTE format('ALTER %s %s OWNER TO %I', made.object_type, made.object_identity, made.kind);
        END IF;
    END LOOP;
END $$;
DROP EVENT TRIGGER IF EXISTS fairtable_hand_over;
CREATE EVENT TRIGGER fairtable_hand_over ON ddl_command_end
    WHEN TAG IN ('CREATE SCHEMA', 'CREATE TABLE', 'CREATE TABLE AS', 'CREATE FUNCTION', 'CREATE PROCEDURE')
    EXECUTE FUNCTION public.fairtable_hand_over();"""


def role_of(kind: str) -> str:
    return f"fairtable_{kind}"


def init_sql(passwords: Mapping[str, str]) -> str:
    lines = ["-- Run as a superuser, in fairtable's database. It may be run again.", "BEGIN;"]
    # A statement that fails is logged, and these hold passwords.
    lines += ["SET LOCAL log_min_error_statement = panic;", "SET LOCAL log_statement = none;"]
    lines += ["REVOKE CREATE ON SCHEMA public FROM PUBLIC;", _on_this_database("REVOKE ALL", "FROM PUBLIC")]
    for kind, password in passwords.items():
        role, quoted = role_of(kind), password.replace("'", "''")
        lines += [
            f"DO $$ BEGIN CREATE ROLE {role}; EXCEPTION WHEN duplicate_object THEN NULL; END $$;",
            f"ALTER ROLE {role} LOGIN PASSWORD '{quoted}';",
            # The gateway has no store.
            _on_this_database("GRANT CONNECT" if kind == "gateway" else "GRANT CONNECT, CREATE, TEMP", f"TO {role}"),
        ]
    others = ", ".join(role_of(kind) for kind in passwords if kind != "operator")
    return "\n".join([*lines, f"GRANT {others} TO {role_of('operator')};", _HAND_OVER, "COMMIT;\n"])


def _on_this_database(what: str, whom: str) -> str:
    return f"DO $$ BEGIN EXECUTE format('{what} ON DATABASE %I {whom}', current_database()); END $$;"
