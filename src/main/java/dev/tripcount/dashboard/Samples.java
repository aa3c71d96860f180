package dev.tripcount.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tripcount.run.upload.Spool;
import dev.tripcount.run.upload.Spools;
import dev.tripcount.run.upload.UploadParameters;
import dev.tripcount.run.upload.Uploads;
import dev.tripcount.storage.StoredJson;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import org.springframework.core.io.ClassPathResource;
import org.springframework.stereotype.Service;

/** Loads the bundled profiles as any upload is loaded. Doing it twice is a retry, and adds nothing. */
@Service
class Samples {
    record Sample(String project, String file, Map<String, String> parameters) {}

    private final Uploads uploads;
    private final Spools spools;

    Samples(Uploads uploads, Spools spools) {
        this.uploads = uploads;
        this.spools = spools;
    }

    void load() throws IOException {
        for (Sample sample : StoredJson.read(resource("samples.json").getContentAsString(UTF_8), Sample[].class)) {
            try (Spool spool = spools.open();
                    InputStream content = resource(sample.file()).getInputStream()) {
                spool.add(sample.file(), content);
                uploads.store(sample.project(), UploadParameters.of(sample.parameters()::get), spool);
            }
        }
    }

    private static ClassPathResource resource(String name) {
        return new ClassPathResource("samples/" + name);
    }
}
