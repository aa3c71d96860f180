package dev.tripcount.format;

import dev.tripcount.profile.ProfileException;
import dev.tripcount.profile.Section;
import java.io.IOException;

/** A kind of file that holds a profile. */
public abstract class ProfileFormat {
    private final String id;
    private final String title;

    protected ProfileFormat(String id, String title) {
        this.id = id;
        this.title = title;
    }

    /** The name by which the API and the database know it. */
    public final String id() {
        return id;
    }

    /** The name by which people know it. */
    public final String title() {
        return title;
    }

    /** Whether a file sets out to be of this format, however broken it is further on. */
    public abstract boolean recognises(Source source);

    /** @throws ProfileException where the file is broken, naming the place */
    public abstract Reading read(Source source, ReadContext context) throws IOException;

    /** Whether the commit's sources change what is read, so that a run is read again when they come. */
    public boolean readsSources() {
        return false;
    }

    /**
     * Why a profile of this format has nothing in a section, and how to collect it. This is the answer of a format of stacks,
     * which lacks them only if nothing was sampled.
     */
    public String whyAbsent(Section section) {
        return usuallyAbsent(section == Section.STACKS ? Section.FUNCTIONS : section);
    }

    protected final String usuallyAbsent(Section section) {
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
                        : "This format, " + title + ", does not hold them. ")
                + remedy;
    }
}
