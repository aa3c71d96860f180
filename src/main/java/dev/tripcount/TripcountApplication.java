package dev.tripcount;

import dev.tripcount.cli.Commands;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.ConfigurationPropertiesScan;

@SpringBootApplication
@ConfigurationPropertiesScan
public class TripcountApplication {
    public static void main(String[] args) {
        // The server's own arguments are all of the form --name=value.
        if (args.length > 0 && (!args[0].startsWith("--") || args[0].equals("--help"))) {
            System.exit(Commands.run(TripcountApplication.class, args));
        }
        SpringApplication.run(TripcountApplication.class, args);
    }
}
