package dev.tripcount.review;

import dev.tripcount.run.Runs;
import dev.tripcount.storage.Ids;
import dev.tripcount.storage.StoredJson;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** Each run's check, as JSON. */
@Repository
public class StoredChecks {
    private final JdbcClient jdbc;
    private final Runs runs;

    StoredChecks(JdbcClient jdbc, Runs runs) {
        this.jdbc = jdbc;
        this.runs = runs;
    }

    public Optional<Check> find(String runId) {
        return jdbc.sql("select document from run_check where run_id = ?")
                .param(runId)
                .query(StoredChecks::check)
                .optional();
    }

    /** Those of some runs' checks that have findings of their own. */
    public List<Check> withOwnFindings(List<String> runIds) {
        return jdbc.sql("select c.document from " + Ids.TABLE
                        + " left join run_check c on c.run_id = ids.id where c.own_findings > 0")
                .param(runIds.toArray(String[]::new))
                .query(StoredChecks::check)
                .list();
    }

    /** The ids of a project's runs that a sign-off could touch, in the order of their upload. */
    List<String> runsWithFindings(String project) {
        return jdbc.sql(
                        "select r.id from run r join run_check c on c.run_id = r.id where r.project = ? and c.own_findings + c.inherited > 0"
                                + " order by r.created_at")
                .param(project)
                .query((row, number) -> row.getString(1))
                .list();
    }

    /** Must be called within a write. */
    void save(Check check) {
        long own = check.all().filter(check::owns).count();
        jdbc.sql("delete from run_check where run_id = ?").param(check.run()).update();
        jdbc.sql("insert into run_check (run_id, own_findings, inherited, document) values (?, ?, ?, ?)")
                .params(check.run(), own, check.all().count() - own, StoredJson.write(check))
                .update();
        runs.mark(check.run(), check.verdict());
    }

    private static Check check(ResultSet row, int number) throws SQLException {
        return StoredJson.read(row.getString(1), Check.class);
    }
}
