package dev.tripcount.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tripcount.storage.Ids;
import dev.tripcount.support.Api;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.ForkedServer;
import dev.tripcount.support.Postgres;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.DoubleSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/**
 * 100 projects on PostgreSQL behind two replicas, with 1,000 runs and with 100,000. One project is uploaded, and the
 * others are copies of its rows under other ids.
 */
final class ScaleBenchmark {

    private static final int PROJECTS = 100;
    private static final int WORKLOADS = 2;
    private static final String FUNCTION = "app.hot";

    private static final List<String> TABLES = List.of(
            "project",
            "git_commit",
            "commit_parent",
            "run",
            "run_part",
            "run_section",
            "function_weight",
            "measurement",
            "measurement_detail",
            "measurement_stamp");

    private record Installation(List<ForkedServer> replicas, JdbcTemplate jdbc, String run, String commit) {}

    private ScaleBenchmark() {}

    static void run() throws Exception {
        List<ForkedServer> servers = new ArrayList<>();
        try {
            Installation few = install(1_000 / PROJECTS, servers);
            Installation many = install(100_000 / PROJECTS, servers);
            Timing.heading("what", "1,000 runs, ms", "100,000 runs, ms", "×");
            requests().forEach((what, request) -> {
                List<DoubleSupplier> both =
                        Stream.of(few, many).map(one -> timed(one, request)).toList();
                Timing.inTurns(60, both);
                double[] millis = Timing.inTurns(40, both);
                Timing.row(what, millis[0], millis[1], millis[1] / millis[0]);
            });
            System.out.println();
            Timing.heading("table, with its indexes", "MB at 100,000 runs");
            TABLES.forEach(table -> Timing.row(
                    table, many.jdbc().queryForObject("select pg_total_relation_size(?) / 1e6", Double.class, table)));
            Stream.of(few, many).forEach(one -> one.jdbc().execute("truncate project cascade"));
        } finally {
            servers.forEach(ForkedServer::close);
        }
    }

    private static DoubleSupplier timed(Installation one, BiFunction<Api, Installation, Api.Answer> request) {
        AtomicInteger turn = new AtomicInteger();
        return () -> Timing.millis(() -> assertThat(request.apply(
                                one.replicas().get(turn.incrementAndGet() % 2).api(), one)
                        .status())
                .isIn(200, 201));
    }

    private static Map<String, BiFunction<Api, Installation, Api.Answer>> requests() {
        Map<String, BiFunction<Api, Installation, Api.Answer>> requests = new LinkedHashMap<>();
        requests.put("the home page", (api, at) -> api.page("/"));
        requests.put("a project's page", (api, at) -> api.page("/projects/p"));
        requests.put("a run's page", (api, at) -> api.page("/runs/" + at.run()));
        requests.put("a commit's page", (api, at) -> api.page("/projects/p/commits/" + at.commit()));
        requests.put("the list of projects", (api, at) -> api.fetch("/projects"));
        requests.put("ten of a project's runs", (api, at) -> api.fetch("/projects/p/runs", "size", 10));
        requests.put(
                "a function's last five runs",
                (api, at) -> api.fetch("/projects/p/trend", "function", FUNCTION, "runs", 5));
        requests.put("read a check", (api, at) -> api.fetch("/runs/" + at.run() + "/check"));
        requests.put("read a commit's verdict", (api, at) -> api.fetch("/projects/p/commits/" + at.commit()));
        requests.put("check a run again", (api, at) -> api.json("POST", "/runs/" + at.run() + "/check", Map.of()));
        requests.put(
                "upload to a branch, with its check",
                (api, at) -> api.post(
                        "p",
                        profile(0),
                        "workload",
                        0,
                        "branch",
                        "topic",
                        "commit",
                        Ids.next(),
                        "ancestors",
                        at.commit()));
        return requests;
    }

    /** 100 functions. */
    private static String profile(int commit) {
        return Fixtures.calls(Stream.concat(
                        Stream.of(FUNCTION, 1_000_000 + commit),
                        IntStream.range(1, 100)
                                .boxed()
                                .flatMap(i -> Stream.of("app.module" + i % 7 + ".function" + i, 100_000 / i)))
                .toArray());
    }

    private static Installation install(int runs, List<ForkedServer> servers) throws Exception {
        String database = Postgres.freshSchema();
        for (int i = 0; i < 2; i++) {
            servers.add(new ForkedServer(Fixtures.folder(), List.of("-Xmx512m"), database));
        }
        List<ForkedServer> replicas = List.copyOf(servers.subList(servers.size() - 2, servers.size()));
        // As much work for the JIT of the small installation as the uploads are for the large one.
        for (int i = runs; i < 100_000 / PROJECTS; i++) {
            replicas.get(i % 2).api().upload("warm", profile(i), "commit", i);
        }
        replicas.get(0).api().delete("/projects/warm");
        List<String> commits = new ArrayList<>();
        String run = null;
        for (int i = 0; i < runs; i++) {
            if (i % WORKLOADS == 0) {
                commits.add(0, Ids.random(20));
            }
            run = replicas.get(i / WORKLOADS % 2)
                    .api()
                    .upload(
                            "p",
                            profile(i),
                            "workload",
                            i % WORKLOADS,
                            "commit",
                            commits.get(0),
                            "ancestors",
                            commits.stream().skip(1).limit(100).collect(Collectors.joining(",")));
        }
        JdbcTemplate jdbc = new JdbcTemplate(new DriverManagerDataSource(database.split("=", 2)[1]));
        TABLES.forEach(table -> copy(jdbc, table));
        jdbc.execute("vacuum analyze");
        assertThat(jdbc.queryForObject("select count(*) from run", Integer.class))
                .isEqualTo(runs * PROJECTS);
        return new Installation(replicas, jdbc, run, commits.get(0));
    }

    /** In each id, the copy's number takes the place of the first digits. */
    private static void copy(JdbcTemplate jdbc, String table) {
        List<String> columns = jdbc.queryForList(
                "select column_name from information_schema.columns where table_schema = current_schema and table_name = ?",
                String.class,
                table);
        String copied = columns.stream()
                .map(column -> switch (column) {
                    case "id", "run_id", "series", "track", "fingerprint", "ancestry", "continued_by", "child" ->
                        "lpad(n::text, 3, 'x') || substr(" + column + ", 4)";
                    case "project" -> "project || n";
                    case "name" -> table.equals("project") ? "name || n" : column;
                    case "document", "changes" ->
                        "regexp_replace(" + column
                                + ", '\"[0-9a-f]{3}([0-9a-f]{17})\"', '\"' || lpad(n::text, 3, 'x') || '\\1\"', 'g')";
                    default -> column;
                })
                .collect(Collectors.joining(", "));
        jdbc.update("insert into " + table + " (" + String.join(", ", columns) + ") select " + copied + " from " + table
                + ", generate_series(1, " + (PROJECTS - 1) + ") n");
    }
}
