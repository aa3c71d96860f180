package dev.tripcount.review.cause;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tripcount.support.Api;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.Programs;
import dev.tripcount.support.Sources;
import dev.tripcount.support.Team;
import dev.tripcount.support.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class CausesTest {
    private static final String PROGRAM = """
            static int seen[64];

            int find(int value) {
              for (int i = 0; i < 64; i++)
                if (seen[i] == value) return i;
              return -1;
            }

            int fill(int count) {
              int found = 0;
              for (int i = 0; i < count; i++) {
                seen[i % 64] = i;
                if (i % 8 == 0) found += find(i);
              }
              return found;
            }

            int main(void) { return fill(8000) < 0; }
            """;

    private final Api api = TestServer.shared().api();
    private final Team team = new Team(api);

    /** Builds and runs it in a folder of its own, as each CI job does. */
    private String profile(String file, String program) throws IOException {
        Programs.need("gcov");
        Path folder = Fixtures.folder();
        Files.writeString(folder.resolve(file), program);
        return Programs.run(
                        folder,
                        "sh",
                        "-ec",
                        "gcc --coverage -c " + file
                                + "; gcc --coverage *.o; ./a.out; gcov -b --json-format --stdout *.gcda")
                .succeeded();
    }

    private void send(String commit, String file, String program) {
        Sources.send(api, team.project, commit, Sources.tar("src/" + file, program))
                .expect(201);
    }

    private JsonNode propose(String file, String edited) throws IOException {
        send("c1", "fill.c", PROGRAM);
        send("c2", file, edited);
        return team.history(profile("fill.c", PROGRAM)).propose(profile(file, edited));
    }

    private static JsonNode finding(JsonNode check, String function) {
        return check.get("findings")
                .valueStream()
                .filter(it -> it.get("function").asString("").equals(function))
                .findFirst()
                .orElseThrow(() -> new AssertionError(check));
    }

    private String report(JsonNode check, String format) {
        return api.fetch("/runs/" + check.get("run").asString() + "/check", "format", format)
                .text();
    }

    @Test
    void aNewLoopAboveAnOldOneIsNewAndItsLineComesFirst() throws IOException {
        JsonNode check = propose(
                "fill.c",
                "// Two lines\n// above it all.\n"
                        + PROGRAM.replace(
                                "int find(int value) {\n",
                                "int find(int value) {\n  for (int k = 0; k < 200; k++) value ^= 0;\n"));
        JsonNode finding = finding(check, "find");
        assertThat(finding.get("lines").toString())
                .isEqualTo(Fixtures.json("[{'path':'src/fill.c','line':6,'before':0,'after':201000,'changed':true}]"));
        assertThat(finding.get("explanations").toString()).contains("at fill.c:6 in find is new");
        assertThat(check.get("advisories")).isEmpty();
        assertThat(finding.get("line_url").asString()).endsWith("/source?path=src%2Ffill.c#L6");
        assertThat(report(check, "markdown")).contains("Look first at `src/fill.c:6`, which this commit changed.");
        assertThat(report(check, "junit")).contains("src/fill.c:6");
        assertThat(api.get("/projects/" + team.project + "/commits/c2").at("/findings/0/lines"))
                .isEqualTo(finding.get("lines"));
    }

    @Test
    void aChangedLineIsNamedEvenWhereAnotherRoseMore() throws IOException {
        JsonNode check = propose(
                "fill.c",
                PROGRAM.replace(
                                "  for (int i = 0; i < 64; i++)",
                                "  value = -value - 1;\n  for (int i = 0; i < 64; i++)")
                        .replace("fill(8000) < 0", "fill(8000) > 0"));
        assertThat(Api.column(finding(check, "find").get("lines"), "changed"))
                .startsWith("false")
                .contains("true");
        assertThat(report(check, "markdown"))
                .contains(
                        "Look first at `src/fill.c:4`, which this commit changed. The largest rise is at `src/fill.c:5`.");
    }

    @Test
    void aCheapLibraryCallThatIsNewIsNoExtractionAndTheHeadlineHasAllThatItAdds() {
        Sources.send(api, team.project, "c1", Sources.sample("highlight-before-sources.tar.gz"))
                .expect(201);
        Sources.send(api, team.project, "c2", Sources.sample("highlight-after-sources.tar.gz"))
                .expect(201);
        api.upload(team.project, Sources.sample("highlight-before.callgrind.gz"), "commit", "c1");
        JsonNode check = team.check(api.upload(
                team.project, Sources.sample("highlight-after.callgrind.gz"), "commit", "c2", "ancestors", "c1"));
        assertThat(Team.outcome(check)).isEqualTo("regressed open:put_markup");
        assertThat(report(check, "markdown"))
                .containsSubsequence(
                        "The program does 25.2% more work",
                        "`put_markup` adds 25% to the program, most of it in",
                        "strlen",
                        "Look first at `highlight.c:47`");
    }

    @Test
    void aReformatDoesNotHideTheChangeBesideIt() throws IOException {
        JsonNode check = propose(
                "fill.c",
                PROGRAM.replace("int found = 0;", "int found = 0; count *= 2;")
                        .replace("seen[i % 64] = i;", "seen[i%64] =\n      i; // remember"));
        assertThat(check.at("/findings/0/line_url").asString()).endsWith("#L10");
    }

    @Test
    void aChangedLineThatTheEvidenceDoesNotLeadToIsNotNamed() {
        String profile = "events: Ir\nfl=/ci/a.c\nfn=main\n7 9\n8 9\ncfn=work\ncalls=1 1\n8 %d\nfn=work\n2 9\n4 %1$d\n";
        String text =
                "void work(int n) {\n  calls += %d;\n  flush();\n  spin(n);\n}\nint main() {\n  greet(%1$d);\n  work(size());\n}\n";
        send("c1", "a.c", text.formatted(1));
        send("c2", "a.c", text.formatted(2));
        JsonNode check = team.history(profile.formatted(10_000)).propose(profile.formatted(30_000));
        assertThat(Api.column(finding(check, "work").get("lines"), "line")).containsExactly("4");
        assertThat(report(check, "markdown"))
                .contains("No changed line explains the rise. It is largest at `src/a.c:4`.")
                .doesNotContain("Look first");
    }

    @Test
    void removedCodeIsNamedByTheLineBelowIt() throws IOException {
        String shortCut = "  if (value % 16) return 0;\n";
        String base = PROGRAM.replace("int find(int value) {\n", "int find(int value) {\n" + shortCut);
        send("c1", "my fill.c", base);
        send("c2", "my fill.c", PROGRAM);
        JsonNode check = team.history(profile("fill.c", base).replace("fill.c", "my fill.c"))
                .propose(profile("fill.c", PROGRAM).replace("fill.c", "my fill.c"));
        assertThat(report(check, "markdown"))
                .contains("Look first at `src/my fill.c:4`, above which this commit removed code.");
    }

    @Test
    void aChangedArgumentIsFoundInACallerAndARiseOfEverythingHasLinesToo() {
        String profile = "events: Ir\nfl=/ci/a.c\nfn=main\n5 9\ncfn=work\ncalls=1 1\n5 %d\nfn=work\n2 %1$d\n";
        String text = "void work(int n) {\n  spin(n);\n}\nint main() {\n  work(%d);\n}\n";
        send("c1", "a.c", text.formatted(10));
        send("c2", "a.c", text.formatted(30));
        JsonNode check = team.history(profile.formatted(10_000)).propose(profile.formatted(30_000));
        assertThat(check.get("findings"))
                .isNotEmpty()
                .allSatisfy(finding ->
                        assertThat(finding.get("line_url").asString()).endsWith("#L5"));

        String many = "events: Ir\nfl=/ci/a.c\n"
                + IntStream.rangeClosed(1, 6)
                        .mapToObj(i -> "fn=f" + i + "\n" + i + " %1$d" + i + "000\n")
                        .collect(Collectors.joining());
        team.send("main", "c1", many.formatted(10), "workload", "all");
        JsonNode total = team.check(team.send("topic", "c2", many.formatted(20), "workload", "all"))
                .at("/findings/0");
        assertThat(total.get("kind").asString()).isEqualTo("total");
        assertThat(total.at("/lines/0/after").asInt()
                        - total.at("/lines/0/before").asInt())
                .isEqualTo(100_000);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            '#define LIMIT %d'                        | 1
            static const int LIMIT = %d;              | 1
            int LIMIT[2][N] = {%d};                   | 1
            var LIMIT int = %d                        | 1
            'LIMIT: int = %d'                         | 1
            '  private final Set<A> LIMIT = of(%d);'  | 1
            int OTHER = LIMIT + %d;                   | 3
            void other(int LIMIT = %d);               | 3
            '    int LIMIT = %d;'                     | 3
            """)
    void aChangedConstantOrFieldIsNamedOnlyIfTheFunctionUsesIt(String definition, int line) {
        String text = definition + "\n  void work() {\n    spin(LIMIT);\n  }\n";
        send("c1", "a.c", text.formatted(1));
        send("c2", "a.c", text.formatted(9));
        JsonNode check = team.history("events: Ir\nfl=a.c\nfn=work\n3 10000\n")
                .propose("events: Ir\nfl=a.c\nfn=work\n3 90000\n");
        assertThat(finding(check, "work").get("line_url").asString()).endsWith("#L" + line);
    }

    @Test
    void aFunctionThatMovedToAnotherFileAndSlowedKeepsItsLines() {
        String text = "void work() {\n  for (i = 0; i < n; i++)\n    spin(%d);\n}\n";
        send("c1", "a.c", "// a\n" + text.formatted(1));
        send("c2", "b.c", text.formatted(9));
        JsonNode check = team.history("events: Ir\nfl=a.c\nfn=work\n3 50000\n4 10000\n")
                .propose("events: Ir\nfl=b.c\nfn=work\n2 50000\n3 90000\n");
        assertThat(finding(check, "work").get("lines").toString())
                .isEqualTo(Fixtures.json("[{'path':'src/b.c','line':3,'before':10000,'after':90000,'changed':true}]"));
    }

    @Test
    void aRenamedFileKeepsItsLines() throws IOException {
        JsonNode check = propose(
                "table.c",
                PROGRAM.replace(
                        "  return found;", "  for (int i = 0; i < count * 9; i++) found ^= 0;\n  return found;"));
        assertThat(finding(check, "fill").get("lines").toString())
                .isEqualTo(Fixtures.json("[{'path':'src/table.c','line':15,'before':0,'after':72001,'changed':true}]"));
    }

    @Test
    void withoutSourcesNothingIsGuessedAndLateOnesCount() throws IOException {
        String edited = PROGRAM.replace("i < count;", "i < count * 2;");
        // Everything doubles, which is a finding about the whole. A function has one if it is watched.
        team.rules(Map.of("watch", List.of("fill")));
        JsonNode check = team.history(profile("fill.c", PROGRAM)).propose(profile("fill.c", edited));
        assertThat(finding(check, "fill").get("lines"))
                .isNotEmpty()
                .allSatisfy(line -> assertThat(line.toString()).contains("\"before\":null", "\"changed\":null"));
        assertThat(report(check, "markdown")).contains("its heaviest line");

        send("c2", "fill.c", edited);
        send("c1", "fill.c", "too short");
        assertThat(finding(team.check(check.get("run").asString()), "fill")
                        .at("/lines/0/changed")
                        .isNull())
                .isTrue();
        assertThat(api.page("/runs/" + check.get("run").asString() + "/check").text())
                .contains("past the end");

        send("c1", "fill.c", PROGRAM);
        JsonNode lines =
                finding(team.check(check.get("run").asString()), "fill").get("lines");
        assertThat(lines.get(0).toString())
                .as("of three that rose alike")
                .isEqualTo(Fixtures.json("{'path':'src/fill.c','line':11,'before':8001,'after':16001,'changed':true}"));
        assertThat(Api.column(lines, "line")).containsExactly("11", "12", "13");
    }

    @Test
    void aFunctionThatIsOnlyCalledMoreLeadsToItsCallersChangedLine() {
        String profile = "events: Ir\nfl=/ci/a.c\nfn=main\n5 9\ncfn=work\ncalls=%d 1\n6 %d\n6 30000\nfn=work\n2 %2$d\n";
        String text = "void work() {\n  spin();\n}\nint main() {\n  int rounds = %d;\n  repeat(rounds, work);\n}\n";
        send("c1", "a.c", text.formatted(10));
        send("c2", "a.c", text.formatted(30));
        JsonNode check = team.history(profile.formatted(10, 10_000)).propose(profile.formatted(30, 30_000));
        assertThat(Api.column(finding(check, "work").get("lines"), "line")).containsExactly("2", "5");
        assertThat(report(check, "markdown")).contains("Look first at `src/a.c:5`, which this commit changed");
        assertThat(api.page("/projects/" + team.project + "/commits/c2").text())
                .contains("in its caller main", "int rounds = 10;", "int rounds = 30;");
    }

    @Test
    void aSampledFindingsLinesAreSharesWithTheLibraryUnderThem() {
        String profile = "main (app.py:7);load (app.py:2) 3001\nmain (app.py:8);save (app.py:5) 3000\n";
        String text = "def load():\n    read()\n\ndef save():\n    write()\ndef main():\n    load()\n    save()\n";
        send("c1", "app.py", text);
        send("c2", "app.py", text.replace("    read()\n\n", "    read()\n    re.compile(x)\n"));
        JsonNode check = team.history(profile)
                .propose(profile
                        + "main (app.py:7);load (app.py:3);compile (/usr/lib/python3.11/re/__init__.py:227) 1999\n");
        assertThat(check.at("/findings/0/lines/0").toString())
                .isEqualTo(Fixtures.json("{'path':'src/app.py','line':3,'before':0,'after':0.249875,'changed':true}"));
    }
}
