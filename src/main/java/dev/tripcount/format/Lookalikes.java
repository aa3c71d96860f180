package dev.tripcount.format;

import java.util.List;

/** Files that people send in place of a profile, each with what to send instead. */
final class Lookalikes {
    private record Lookalike(int offset, List<String> magics, String remedy) {}

    private static final String ARCHIVE =
            " archive, which is not a profile format. Unpack it and send the files inside.";

    private static final List<Lookalike> ALL = List.of(
            new Lookalike(
                    0,
                    List.of("8002", "8003", "8004", "8005"),
                    "This is a Python pickle, which is never loaded, because loading one can run code."
                            + " Save the profile as JSON with the writer's write_json, and send that."),
            new Lookalike(0, List.of("504b0304"), "This is a zip" + ARCHIVE),
            new Lookalike(257, List.of("7573746172"), "This is a tar" + ARCHIVE));

    private Lookalikes() {}

    static void refuse(Source source) {
        for (Lookalike lookalike : ALL) {
            if (lookalike.magics().stream().anyMatch(magic -> source.hasBytesAt(lookalike.offset(), magic))) {
                throw new UnknownFormatException(lookalike.remedy());
            }
        }
    }
}
