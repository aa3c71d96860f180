package dev.tripcount;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.ConfigurationPropertiesScan;

@SpringBootApplication
@ConfigurationPropertiesScan
public class TripcountApplication {
    public static void main(String[] args) {
        SpringApplication.run(TripcountApplication.class, args);
    }
}
