package dev.tripcount.format.perf;

import dev.tripcount.format.Lines;
import dev.tripcount.format.ProfileFormat;
import dev.tripcount.format.ReadContext;
import dev.tripcount.format.Reading;
import dev.tripcount.format.Source;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;

public final class PerfScriptFormat extends ProfileFormat {
    static final String ID = "perf-script";

    private static final int LINES_TRIED = 50;

    /** A frame exactly as perf lays it out, which a sample with neither time nor event needs as proof. */
    private static final Pattern PADDED_FRAME = Pattern.compile("^\\t[ \\p{XDigit}]{16} \\S", Pattern.MULTILINE);

    public PerfScriptFormat() {
        super(ID, "perf script");
    }

    /** Many a log has lines like a sample's, so a frame must come with the first. */
    @Override
    public boolean recognises(Source source) {
        List<String> lines = Lines.of(source.head(), new Comments())
                .filter(line -> !PerfScriptReader.isRecord(line))
                .limit(LINES_TRIED)
                .toList();
        SampleHeader first = lines.isEmpty() ? null : SampleHeader.of(lines.get(0), SampleHeader.Form.BARE);
        boolean paddedFrame = PADDED_FRAME.matcher(source.head()).find();
        if (first == null) {
            return paddedFrame && lines.stream().allMatch(line -> FrameLine.of(line) != null);
        }
        return lines.stream().anyMatch(line -> {
            SampleHeader header = SampleHeader.of(line, first.form());
            String text = header == null ? line : header.rest();
            FrameLine frame = FrameLine.of(text);
            return frame != null
                    && (first.form() == SampleHeader.Form.BARE
                            ? paddedFrame || (header != null && frame.closed())
                            : frame.closed() || text.matches("\\p{XDigit}{4,16} \\S.*"));
        });
    }

    @Override
    public Reading read(Source source, ReadContext context) throws IOException {
        try (Lines lines = source.lines("the output of perf script", context, new Comments())) {
            return new PerfScriptReader(lines, context).read();
        }
    }
}
