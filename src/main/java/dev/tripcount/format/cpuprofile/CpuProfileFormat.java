package dev.tripcount.format.cpuprofile;

import dev.tripcount.format.ProfileFormat;
import dev.tripcount.format.ReadContext;
import dev.tripcount.format.Reading;
import dev.tripcount.format.Source;
import java.io.IOException;
import java.util.List;

public final class CpuProfileFormat extends ProfileFormat {
    static final String ID = "cpuprofile";

    public CpuProfileFormat() {
        super(ID, "V8 .cpuprofile");
    }

    @Override
    public boolean recognises(Source source) {
        List<String> keys = source.jsonKeys();
        return ((keys.contains("nodes") || keys.contains("head"))
                        && source.head().contains("\"functionName\""))
                || keys.contains("timeDeltas")
                || (keys.contains("startTime") && keys.contains("samples"));
    }

    @Override
    public Reading read(Source source, ReadContext context) throws IOException {
        return source.json(json -> Reading.of(new CpuProfileReader(json, context).read()));
    }

    @Override
    public boolean readsSources() {
        return true;
    }
}
