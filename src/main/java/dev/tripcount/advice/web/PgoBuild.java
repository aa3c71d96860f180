package dev.tripcount.advice.web;

import dev.tripcount.advice.Advice;
import dev.tripcount.advice.Advisor;
import dev.tripcount.advice.Language;
import dev.tripcount.advice.Platform;
import dev.tripcount.profile.Analysis;
import dev.tripcount.profile.Measure;
import dev.tripcount.profile.text.Words;
import dev.tripcount.run.Run;
import java.util.Optional;
import java.util.Set;

/** Recommends a profile-guided optimisation (PGO) build for a run: the reason, and the commands. */
public record PgoBuild(String reason, String commands) {
    /** A PGO build captures savings that are too small or too many to make by hand. */
    private static final double LEAST_SAVING = 0.02;

    private static final String NEW_SERIES = "&workload=pgo";

    /** @param curl the start of a command that may call the project's API, up to the URL's last slash */
    static Optional<PgoBuild> of(Run run, Analysis analysis, Advisor advisor, String curl) {
        Measure measure = run.measure();
        Language language = Language.of(analysis).orElse(Language.C);
        String ownSeries = run.merged() ? "" : "&series=" + run.series();
        if (language == Language.GO) {
            boolean cpu =
                    measure.format().equals("pprof") && Set.of("cpu", "samples").contains(run.metricName());
            return Optional.of(new PgoBuild(
                            "Go's compiler takes this CPU profile, and inlines and devirtualizes the hot calls in it.",
                            curl + "pgo?format=pprof" + ownSeries + "\" -o default.pgo\ngo build -pgo=default.pgo"))
                    .filter(build -> cpu);
        }
        if (measure.format().equals("llvm-text")) {
            return Optional.of(new PgoBuild(
                    "The compiler takes this profile, and inlines, unrolls, devirtualizes and lays out the code by it.",
                    use(language, curl, ownSeries)));
        }
        double saving = advisor.candidates().stream()
                .filter(advice -> advice.kind() != Advice.Kind.BRANCH)
                .mapToDouble(advisor::saving)
                .sum();
        if (advisor.platform() == Platform.SOURCE_COUNTS) {
            return Optional.of(new PgoBuild(
                    "These counts are of the source, and do not show what the compiler has inlined or unrolled already. With a profile of its own, it can decide both.",
                    record(language, curl) + use(language, curl, NEW_SERIES)));
        }
        return advisor.platform() != Platform.MACHINE_CODE || saving < LEAST_SAVING
                ? Optional.empty()
                : Optional.of(new PgoBuild(
                        "Calls and short loops cost an estimated " + Words.percent(saving)
                                + " of this run. A build with a profile can take much of that, with no change to the source.",
                        record(language, curl) + use(language, curl, NEW_SERIES)));
    }

    private static String record(Language language, String curl) {
        return (language == Language.RUST
                        ? "RUSTFLAGS=\"-Cprofile-generate=$PWD\" cargo run --release"
                        : compile(language, "-fprofile-generate") + " && ./app")
                + "\ntar -c *.profraw | " + curl + "runs?workload=pgo\" --data-binary @-\n";
    }

    private static String use(Language language, String curl, String series) {
        return curl + "pgo?format=llvm-text" + series
                + "\" -o main.proftext\nllvm-profdata merge main.proftext -o main.profdata\n"
                + (language == Language.RUST
                        ? "RUSTFLAGS=\"-Cprofile-use=$PWD/main.profdata\" cargo build --release"
                        : compile(language, "-fprofile-use=main.profdata"));
    }

    private static String compile(Language language, String flag) {
        return (language == Language.CPP ? "clang++ -O2 " + flag + " *.cpp" : "clang -O2 " + flag + " *.c") + " -o app";
    }
}
