package dev.tripcount.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tripcount.run.Run;
import dev.tripcount.run.upload.Spool;
import dev.tripcount.run.upload.Spools;
import dev.tripcount.run.upload.UploadParameters;
import dev.tripcount.run.upload.Uploads;
import dev.tripcount.source.SourceOwner;
import dev.tripcount.source.SourceUploads;
import dev.tripcount.storage.StoredJson;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import org.apache.commons.io.function.IOFunction;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.ClassPathResource;
import org.springframework.stereotype.Service;

/** Loads the bundled profiles as any upload is loaded. Doing it twice is a retry, and adds nothing. */
@Service
record Samples(Uploads uploads, SourceUploads sources, Spools spools) {
    record Sample(String project, String file, @Nullable String sources, Map<String, String> parameters) {}

    void load() throws IOException {
        for (Sample sample : StoredJson.read(resource("samples.json").getContentAsString(UTF_8), Sample[].class)) {
            Run run = spooled(
                            sample.file(),
                            spool -> uploads.store(
                                    sample.project(), UploadParameters.of(sample.parameters()::get), spool))
                    .run();
            if (sample.sources() != null) {
                spooled(sample.sources(), spool -> sources.store(SourceOwner.ofRun(run), spool));
            }
        }
    }

    private <T> T spooled(String file, IOFunction<Spool, T> store) {
        return spools.use(spool -> {
            try (InputStream content = resource(file).getInputStream()) {
                spool.add(file, content);
            }
            return store.apply(spool);
        });
    }

    private static ClassPathResource resource(String name) {
        return new ClassPathResource("samples/" + name);
    }
}
