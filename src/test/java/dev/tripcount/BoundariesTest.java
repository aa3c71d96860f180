package dev.tripcount;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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
        "rule, dev.tripcount.profile dev.tripcount.diff",
        "format, dev.tripcount.profile tools.jackson.core org.apache.commons com.github.luben org.tukaani com.google.protobuf com.carrotsearch.hppc"
    })
    void theCoreKnowsNothingOfSpring(String core, String allowed) {
        String[] packages = Stream.of(("java org.jspecify dev.tripcount." + core + " " + allowed).split(" "))
                .map(name -> name + "..")
                .toArray(String[]::new);
        classes()
                .that()
                .resideInAPackage("dev.tripcount." + core + "..")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(packages)
                .check(CODE);
    }

    @ParameterizedTest
    @CsvSource({
        "run, review notify access dashboard operations",
        "review, notify dashboard operations",
        "notify, ''",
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

    @Test
    void featuresFormNoCycle() {
        slices().matching("dev.tripcount.(*)..").should().beFreeOfCycles().check(CODE);
    }
}
