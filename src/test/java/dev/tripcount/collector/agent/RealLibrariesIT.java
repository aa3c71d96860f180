package dev.tripcount.collector.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tripcount.collector.agent.flow.FlowGraph;
import dev.tripcount.collector.agent.instrument.FunctionNames;
import dev.tripcount.profile.Keyed;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.analysis.Inconsistencies;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.Jvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jacoco.core.analysis.Analyzer;
import org.jacoco.core.analysis.CoverageBuilder;
import org.jacoco.core.analysis.IClassCoverage;
import org.jacoco.core.analysis.ICounter;
import org.jacoco.core.analysis.IMethodCoverage;
import org.jacoco.core.tools.ExecFileLoader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;
import org.springframework.core.io.ClassPathResource;

class RealLibrariesIT {
    private final Path out = Fixtures.folder().resolve("profile.json");
    private final String agent = Jvm.agent("out=" + out + ",include=" + Jvm.LIBRARY_PACKAGES);

    @Test
    void everyClassPassesTheVerifierOnceInstrumented() throws IOException {
        assertVerified(Jvm.OWN);
    }

    @Test
    void theSameHoldsOnJdk25() throws IOException {
        assertVerified(Jvm.jdk25());
    }

    private void assertVerified(Jvm jvm) throws IOException {
        Path asLibraries = out.resolveSibling("libraries.json");
        String[] link =
                Stream.concat(Stream.of("link"), Jvm.libraryJars().stream()).toArray(String[]::new);
        assertThat(jvm.workloads(agent, link))
                .isEqualTo(jvm.workloads("", link))
                .isEqualTo(jvm.workloads(Jvm.agent("out=" + asLibraries), link))
                .containsPattern("\\d{4} classes");
        assertThat(Files.readString(out) + Files.readString(asLibraries)).doesNotContain("The class ");
    }

    @ParameterizedTest
    @ValueSource(strings = {"h2", "gson", "bzip2"})
    void resultsAreUnchangedAndTheMethodsAndLinesThatRanAreJacocos(String workload) throws IOException {
        Path exec = out.resolveSibling("jacoco.exec");
        assertThat(Jvm.OWN.workloads(agent, workload, "1"))
                .isEqualTo(Jvm.OWN.workloads("", workload, "1"))
                .isEqualTo(Jvm.OWN.workloads(Jvm.jacoco(exec), workload, "1"));
        Profile profile = Jvm.ownCounts(out);
        assertThat(Inconsistencies.of(profile)).isEmpty();

        ExecFileLoader executed = new ExecFileLoader();
        executed.load(exec.toFile());
        CoverageBuilder coverage = new CoverageBuilder();
        Analyzer analyzer = new Analyzer(executed.getExecutionDataStore(), coverage);
        Set<String> theirs = new TreeSet<>();
        Set<String> ours = new TreeSet<>();
        Set<String> loaded = profile.functions().stream()
                .map(it -> it.key().replaceFirst("\\.[^.(]+\\(.*", "").replace('.', '/'))
                .collect(Collectors.toSet());
        executed.getExecutionDataStore().getContents().forEach(type -> loaded.add(type.getName()));
        for (String name : loaded) {
            analyzer.analyzeClass(code(name), name);
        }
        for (IClassCoverage type : coverage.getClasses()) {
            ClassNode node = new ClassNode();
            new ClassReader(code(type.getName())).accept(node, 0);
            FunctionNames.of(node)
                    .forEach((method, function) -> type.getMethods().stream()
                            .filter(covered -> covered.getName().equals(method.name)
                                    && covered.getDesc().equals(method.desc))
                            .forEach(covered -> {
                                theirs.addAll(seenByJacoco(function, covered));
                                ours.addAll(seenByUs(profile, function, method, covered));
                            }));
        }
        assertThat(theirs).hasSizeGreaterThan(300);
        assertThat(theirs.stream().filter(fact -> !ours.contains(fact)))
                .as("seen only by JaCoCo")
                .isEmpty();
        // H2 probes for ICU4J there, and the call throws. JaCoCo sees no line of a block that an exception cuts short;
        // we see all.
        assertThat(ours.stream().filter(fact -> !theirs.contains(fact)))
                .as("seen only by us")
                .allMatch(fact -> fact.startsWith("org.h2.value.CompareMode.<clinit>():"));
    }

    private static byte[] code(String type) throws IOException {
        return new ClassPathResource(type + ".class").getContentAsByteArray();
    }

    private static List<String> seenByJacoco(String function, IMethodCoverage method) {
        return Stream.concat(
                        Stream.of(function)
                                .filter(name -> method.getMethodCounter().getCoveredCount() > 0),
                        IntStream.rangeClosed(method.getFirstLine(), method.getLastLine())
                                .filter(line -> method.getLine(line)
                                                .getInstructionCounter()
                                                .getCoveredCount()
                                        > 0)
                                .mapToObj(line -> function + ":" + line))
                .toList();
    }

    /** Only the lines that JaCoCo looks at: it filters out some that compilers generate. */
    private static List<String> seenByUs(Profile profile, String function, MethodNode method, IMethodCoverage covered) {
        return Stream.concat(
                        Stream.of(function).filter(name -> profile.function(name) != null),
                        new FlowGraph(method)
                                .blocks().stream()
                                        .filter(block ->
                                                Keyed.indexOf(profile.blocks(), function + ":b" + block.index) >= 0)
                                        .flatMap(block -> block.lines.stream())
                                        .filter(line -> covered.getLine(line).getStatus() != ICounter.EMPTY)
                                        .map(line -> function + ":" + line))
                .toList();
    }
}
