package dev.tripcount.storage.blob;

import dev.tripcount.storage.Ids;
import dev.tripcount.storage.Locks;
import dev.tripcount.storage.Workers;
import dev.tripcount.storage.Writes;
import org.springframework.boot.sql.init.dependency.DependsOnDatabaseInitialization;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.jdbc.core.simple.JdbcClient;

@Configuration(proxyBeanMethods = false)
class BlobSetup {

    @Bean
    @DependsOnDatabaseInitialization
    BlobStore blobStore(S3Settings settings, JdbcClient jdbc, Writes writes, Workers workers) {
        if (settings.bucket().isEmpty()) {
            return new DatabaseBlobs();
        }
        String prefix = writes.get(
                Locks.accounts(),
                () -> jdbc.sql("select prefix from object_prefix")
                        .query(String.class)
                        .optional()
                        .orElseGet(() -> {
                            String made = "tripcount-" + Ids.next();
                            jdbc.sql("insert into object_prefix (prefix) values (?)")
                                    .param(made)
                                    .update();
                            return made;
                        }));
        return new S3Blobs(settings, prefix, workers);
    }
}
