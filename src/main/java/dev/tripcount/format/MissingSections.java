package dev.tripcount.format;

import dev.tripcount.profile.Section;

/** Why a kind of profile lacks a section, and what records it. Formats use these unless they know better. */
public final class MissingSections {
    private MissingSections() {}

    /** For a format of stacks, which lacks them only if nothing was sampled. */
    public static String sampled(ProfileFormat format, Section section) {
        return usual(format, section == Section.STACKS ? Section.FUNCTIONS : section);
    }

    public static String usual(ProfileFormat format, Section section) {
        String remedy = switch (section) {
            case FUNCTIONS -> "Check that the program ran while it was profiled, and ended normally.";
            case BRANCHES -> "llvm-cov, gcov -b, Callgrind with --collect-jumps=yes and GraalVM record them.";
            case LOOPS ->
                "For native code, run valgrind --tool=callgrind --collect-jumps=yes --dump-instr=yes; for a JVM, java -javaagent:tripcount-agent.jar; an interpreter can use Tripcount's collector.";
            case BLOCKS -> "Coverage tools, LLVM's PGO profiles and native profiles count them.";
            case INDIRECT_CALLS ->
                "LLVM's PGO profiles, Callgrind with --dump-instr=yes and GraalVM record their targets.";
            case STACKS -> "A sampling profiler records them: pprof, JFR, perf, or node --cpu-prof.";
        };
        return (section == Section.FUNCTIONS
                        ? "The file names none. "
                        : "This format, " + format.title() + ", does not hold them. ")
                + remedy;
    }
}
