package dev.tripcount.dashboard;

import dev.tripcount.project.Needs;
import dev.tripcount.project.Permission;
import java.util.function.Supplier;
import org.apache.commons.io.function.Uncheck;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.util.function.SingletonSupplier;
import org.springframework.web.bind.annotation.GetMapping;

@Controller
class AgentDownload {
    private final Supplier<byte[]> jar = SingletonSupplier.of(() -> Uncheck.get(AgentJar::build));

    @GetMapping("/tripcount-agent.jar")
    @Needs(Permission.ENTER)
    ResponseEntity<byte[]> agent() {
        return ResponseEntity.ok()
                .contentType(MediaType.parseMediaType("application/java-archive"))
                .body(jar.get());
    }
}
