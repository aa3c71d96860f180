package dev.tripcount.operations;

import java.sql.Types;
import java.util.List;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.json.JsonFactory;

/**
 * The backup format: a zip file with the schema's version, one JSON-lines entry for each table, and an entry that marks
 * the end. A table's first line names its columns. Blobs are Base64, and times ISO 8601, so that any database can load
 * it.
 */
final class Archive {
    /** Each table comes after those that it references. Sessions are left out. */
    static final List<String> TABLES = List.of(
            "project",
            "git_commit",
            "commit_parent",
            "run",
            "original",
            "original_chunk",
            "run_part",
            "run_section",
            "run_upgrade",
            "function_weight",
            "source_object",
            "source_tree",
            "measurement",
            "measurement_detail",
            "measurement_stamp",
            "job",
            "acceptance",
            "mute",
            "dismissal",
            "retirement",
            "pin",
            "forge",
            "forge_comment",
            "webhook",
            "announcement",
            "delivery",
            "account",
            "membership",
            "account_group",
            "group_role",
            "token",
            "deletion");

    /** Tables that only older backups have. A migration converts their rows. */
    static final List<String> RETIRED_TABLES = List.of("run_check", "scheduled_tasks", "outbound_tasks");

    static final String VERSION = "schema-version";
    static final String END = "end";
    static final String ROWS = ".jsonl";

    static final JsonFactory JSON = JsonFactory.builder()
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
            .rootValueSeparator("\n")
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(Integer.MAX_VALUE)
                    .build())
            .build();

    private Archive() {}

    static boolean isBlob(int sqlType) {
        return sqlType == Types.BLOB || sqlType == Types.BINARY;
    }

    static boolean isTime(int sqlType) {
        return sqlType == Types.TIMESTAMP || sqlType == Types.TIMESTAMP_WITH_TIMEZONE;
    }
}
