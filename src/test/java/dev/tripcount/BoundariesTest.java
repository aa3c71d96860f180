package dev.tripcount;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.tripcount.support.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.jdbc.core.simple.JdbcClient;

class BoundariesTest {
    private static final JavaClasses CODE = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.tripcount");

    @ParameterizedTest
    @CsvSource({
        "profile, ''",
        "diff, dev.tripcount.profile com.github.difflib",
        "collector, dev.tripcount.profile dev.tripcount.format tools.jackson.core org.objectweb.asm",
        "collector.runtime, ''",
        "advice, dev.tripcount.profile dev.tripcount.diff",
        "rule, dev.tripcount.profile dev.tripcount.diff org.apache.commons.statistics",
        "format, dev.tripcount.profile tools.jackson.core org.apache.commons com.github.luben org.tukaani com.google.protobuf com.google.re2j com.carrotsearch.hppc"
    })
    void theCoreKnowsNothingOfSpring(String core, String allowed) {
        String[] packages = Stream.of(("java org.jspecify dev.tripcount." + core + " " + allowed).split(" "))
                .map(name -> name + "..")
                .toArray(String[]::new);
        classes()
                .that()
                .resideInAPackage("dev.tripcount." + core + "..")
                .and()
                .resideOutsideOfPackage("dev.tripcount.advice.web")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(packages)
                .check(CODE);
    }

    @ParameterizedTest
    @CsvSource({
        "commit, run source explore advice.web production review trend notify dashboard operations upgrade mcp cli",
        "run, source explore advice.web production review trend notify access dashboard operations upgrade mcp cli",
        "source, explore advice.web review trend notify dashboard operations mcp cli",
        "production, advice.web review dashboard",
        "advice.web, explore mcp",
        "explore, trend mcp",
        "review, trend notify dashboard operations mcp cli",
        "trend, dashboard",
        "upgrade, ''",
        "notify, ''",
        "mcp, ''",
        "dashboard, ''"
    })
    void aFeatureIsUsedOnlyByThoseAboveIt(String feature, String users) {
        String[] packages = Stream.of((feature + " " + users).split(" "))
                .map(name -> "dev.tripcount." + name + "..")
                .toArray(String[]::new);
        classes()
                .that()
                .resideInAPackage("dev.tripcount." + feature + "..")
                .should()
                .onlyHaveDependentClassesThat()
                .resideInAnyPackage(packages)
                .check(CODE);
    }

    /** The backup reads every table, the blob store sweeps those with blobs, and an upgrade rewrites what it must. */
    @Test
    void eachTableIsQueriedByOnePackage() throws IOException {
        Map<String, String> owners = new HashMap<>();
        Map.of(
                        "commit", "git_commit commit_parent",
                        "run", "run run_part run_section function_weight original original_chunk pin",
                        "source", "source_tree source_object",
                        "advice", "dismissal",
                        "review", "measurement measurement_detail measurement_stamp acceptance mute retirement",
                        "notify", "forge forge_comment webhook announcement delivery",
                        "project", "project deletion",
                        "access",
                                "account membership account_group group_role token sign_in_renewal spring_session spring_session_attributes",
                        "storage", "job object_prefix",
                        "upgrade", "run_upgrade")
                .forEach((owner, tables) -> Stream.of(tables.split(" ")).forEach(table -> owners.put(table, owner)));
        assertThat(TestServer.shared()
                        .bean(JdbcClient.class)
                        .sql(
                                "select lower(table_name) from information_schema.tables where table_schema = current_schema and table_name not like 'flyway%'")
                        .query(String.class)
                        .list())
                .containsExactlyInAnyOrderElementsOf(owners.keySet());

        Pattern text = Pattern.compile("\"[^\"\\n]*\"");
        Pattern table = Pattern.compile("(?:\\b(?:from|join|into|update) |^\")(" + String.join("|", owners.keySet())
                + ")(?: [a-z]\\b| where| set| \\(| order| limit| union|(?<=\\s\\w{1,40})\")");
        Path root = Path.of("src/main/java/dev/tripcount");
        Set<String> uses = new TreeSet<>();
        try (Stream<Path> files = Files.walk(root)) {
            for (Path file : files.filter(it -> it.toString().endsWith(".java")).toList()) {
                String source = Files.readString(file);
                String feature = root.relativize(file).getName(0).toString();
                if (source.contains("Jdbc") && !feature.equals("upgrade") && !file.endsWith("Restore.java")) {
                    text.matcher(source)
                            .results()
                            .flatMap(literal -> table.matcher(literal.group()).results())
                            .forEach(use -> uses.add(feature + " " + use.group(1)));
                }
            }
        }
        assertThat(uses)
                .contains("run run", "commit commit_parent")
                .allSatisfy(
                        use -> assertThat(owners.get(use.split(" ")[1])).as(use).isEqualTo(use.split(" ")[0]));
    }

    @Test
    void featuresFormNoCycle() {
        slices().matching("dev.tripcount.(*)..").should().beFreeOfCycles().check(CODE);
    }
}
