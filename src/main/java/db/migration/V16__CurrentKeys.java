package db.migration;

import dev.tripcount.diff.KeyParts;
import dev.tripcount.diff.NormalForm;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Symbol;
import dev.tripcount.profile.Tally;
import dev.tripcount.storage.Sha256;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.flywaydb.core.api.migration.BaseJavaMigration;
import org.flywaydb.core.api.migration.Context;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Gives what earlier versions stored the keys and fields that are written now, so that no reader has to know theirs. */
public final class V16__CurrentKeys extends BaseJavaMigration {
    private static final JsonMapper JSON = new JsonMapper();
    private static final Pattern PYTHON_FRAME = Pattern.compile(".+ \\([^()]+:\\d+\\)");

    @Override
    public void migrate(Context context) {
        JdbcTemplate jdbc = new JdbcTemplate(new SingleConnectionDataSource(context.getConnection(), true));
        jdbc.setFetchSize(100);
        rewrite(jdbc, "measurement", "changes", "track, commit_id", json(changes -> {
            respellFindings(changes.path("rises"));
            changes.set("lows", respellKeys(changes.path("lows"), Double::sum));
            changes.withObjectProperty("renames");
        }));
        rewrite(jdbc, "measurement_detail", "document", "track, commit_id", json(details -> {
            respellFindings(details.withArrayProperty("rises"));
            respellFindings(details.path("improvements"));
            details.withArrayProperty("tests");
        }));
        rewrite(jdbc, "acceptance", "finding", "project, id", V16__CurrentKeys::respelt);
        rewrite(
                jdbc,
                "acceptance",
                "ceilings",
                "project, id",
                text -> respellKeys(JSON.readTree(text), Math::max).toString());
        rewrite(jdbc, "mute", "function_match", "project, id", V16__CurrentKeys::respelt);
        giveShardSetsTheirBranch(jdbc);
    }

    private static void rewrite(
            JdbcTemplate jdbc, String table, String column, String key, UnaryOperator<String> change) {
        jdbc.query("select " + column + ", " + key + " from " + table + " where " + column + " is not null", row -> {
            String changed = change.apply(row.getString(1));
            if (!changed.equals(row.getString(1))) {
                jdbc.update(
                        "update " + table + " set " + column + " = ? where " + key.replace(",", " = ? and") + " = ?",
                        changed,
                        row.getString(2),
                        row.getString(3));
            }
        });
    }

    private static UnaryOperator<String> json(Consumer<ObjectNode> change) {
        return text -> {
            ObjectNode document = JSON.readTree(text).asObject();
            change.accept(document);
            return document.toString();
        };
    }

    private static void respellFindings(JsonNode findings) {
        for (JsonNode finding : findings) {
            finding.asObject().put("match", respelt(finding.get("match").asString()));
            respellFindings(finding.path("callees"));
        }
    }

    private static JsonNode respellKeys(JsonNode values, BinaryOperator<Double> join) {
        Map<String, Double> respelt = new TreeMap<>();
        values.properties()
                .forEach(value ->
                        respelt.merge(respelt(value.getKey()), value.getValue().asDouble(), join));
        return JSON.valueToTree(respelt);
    }

    /** A key with a line break is an advisory's: a kind and a location. */
    static String respelt(String key) {
        if (key.indexOf('\n') >= 0) {
            return key;
        }
        KeyParts parts = KeyParts.of(key);
        Symbol symbol = parts.file() == null || PYTHON_FRAME.matcher(key).matches()
                ? Symbol.named(key)
                : new Symbol(parts.name(), parts.name(), parts.file(), null, 0, parts.variant());
        // Only a key that tells namesakes apart has folders, and only the later versions wrote those.
        return KeyParts.hasFolder(key) ? key : NormalForm.of(new FunctionCounts(symbol, 0, 0, 0, Tally.EMPTY));
    }

    /** Version 0.1 knew a set of shards by its series, commit and group alone. */
    private static void giveShardSetsTheirBranch(JdbcTemplate jdbc) {
        jdbc.query(
                "select id, fingerprint, series, commit_id, branch, shards from run where shards is not null", row -> {
                    String group = JSON.readTree(row.getString(6)).get("group").asString();
                    if (Sha256.of("shards", row.getString(3), row.getString(4), group)
                            .equals(row.getString(2))) {
                        String identity =
                                Sha256.of("shards", row.getString(3), row.getString(4), group, row.getString(5));
                        jdbc.update(
                                "update run set fingerprint = ? where id = ? and not exists (select 1 from run where fingerprint = ?)",
                                identity,
                                row.getString(1),
                                identity);
                    }
                });
    }
}
