package dev.tripcount.format.perf;

import dev.tripcount.format.perf.SampleHeader.Form;
import java.util.function.Predicate;

/** Tells the lines of perf's header from samples, whose thread may start with # too. It must see the lines in order. */
final class Comments implements Predicate<String> {

    private static final String RULE = "# ========";

    private boolean inHeader = true;

    /** The recorded command is printed as it was, line breaks included. */
    private boolean inCommand;

    @Override
    public boolean test(String line) {
        boolean comment = inCommand || line.startsWith("#");
        if (comment) {
            inHeader |= line.equals(RULE);
            inCommand = line.startsWith("# cmdline :")
                    || (inCommand && !line.startsWith("# event :") && !line.equals(RULE));
            boolean suspect = inCommand || (inHeader && line.startsWith("# "));
            SampleHeader sample = SampleHeader.of(line, suspect ? Form.TIMED : Form.BARE);
            comment = sample == null || sample.command().contains(" : ");
        }
        inHeader &= comment;
        inCommand &= comment;
        return comment;
    }
}
