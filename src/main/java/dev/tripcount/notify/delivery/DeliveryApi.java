package dev.tripcount.notify.delivery;

import dev.tripcount.web.Requests;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Notifications")
record DeliveryApi(DeliveryQueue queue, Destinations destinations) {

    @PostMapping(Requests.API + "/projects/{project}/deliveries/{delivery}/resend")
    @ResponseStatus(HttpStatus.ACCEPTED)
    @Operation(
            summary = "Send a message again, under the same id",
            description = "A Git host gets the latest form of that status or comment.")
    void resend(@PathVariable String project, @PathVariable String delivery) {
        queue.sendAgain(project, delivery, destinations);
    }
}
