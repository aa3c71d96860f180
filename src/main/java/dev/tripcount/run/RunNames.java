package dev.tripcount.run;

import dev.tripcount.commit.Commit;
import dev.tripcount.profile.Header;
import dev.tripcount.profile.text.MetricNames;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What people call a run. */
public record RunNames(Run run) {
    /** The commit; else the file that was sent, or the module, and the start of its id. */
    public String title() {
        if (run.merged()) {
            return "Merge of " + run.receipt().sources().size() + " runs";
        }
        String commit = run.labels().reviewedCommit();
        if (commit != null) {
            return Commit.shortName(commit);
        }
        String unnamed = run.moduleName().equals(Header.DEFAULT_MODULE) ? "Run" : run.moduleName();
        List<RunPart> parts = run.parts();
        boolean named = parts.size() == 1 && !parts.get(0).name().equals(RunPart.UNNAMED);
        return (named ? parts.get(0).name() : unnamed) + " " + shortId(run.uploadId());
    }

    public static String shortId(String id) {
        return "#" + id.substring(0, 6);
    }

    /** What tells its series from others. */
    public String series() {
        return Stream.concat(
                        Stream.of(run.labels().workload(), run.labels().environment())
                                .filter(label -> !label.equals(Labels.DEFAULT)),
                        Stream.of(MetricNames.inWords(Objects.requireNonNullElse(
                                run.measure().metric(), run.measure().weightUnit()))))
                .collect(Collectors.joining(", "));
    }
}
