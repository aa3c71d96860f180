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
            new Lookalike(
                    0,
                    List.of("8172666f72706cff", "8152666f72706cff", "ff6c70726f667281", "ff6c70726f665281"),
                    "This is a raw LLVM profile (.profraw). Convert it, and send the text: llvm-profdata merge --text *.profraw -o profile.proftext"),
            new Lookalike(
                    0,
                    List.of("ff6c70726f666981"),
                    "This is an indexed LLVM profile (.profdata). Convert it, and send the text: llvm-profdata merge --text FILE.profdata -o profile.proftext"),
            new Lookalike(
                    2,
                    List.of("d0b1f4c994a853"),
                    "This is an LLVM sample profile (AutoFDO), a format that cannot be read. Send an instrumentation profile, or collapsed stacks."),
            new Lookalike(
                    0,
                    List.of("61646367", "67636461", "6f6e6367", "67636e6f"),
                    "This is GCC's binary coverage data (.gcda or .gcno). Convert it, and send the JSON: gcov -b --json-format --stdout *.gcda > profile.json"),
            new Lookalike(
                    0,
                    List.of("50455246494c4532", "32454c4946524550"),
                    "This is a perf.data file. Convert it, and send the stacks: perf script -i perf.data | stackcollapse-perf.pl > profile.folded"),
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
