package faults;

import static faults.SaleSchema.SALE;

import dev.schemas.Flow;
import dev.schemas.Job;
import faults.Tripwire.Moment;
import java.io.IOException;
import java.util.concurrent.CountDownLatch;

/** Writes to many sinks at once, stops each before its commit, says so, and waits to be killed. */
final class Victim {
    private Victim() {}

    /** Takes a subject's index and an address for each sink. */
    public static void main(String[] arguments) throws IOException, InterruptedException {
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> {
            failure.printStackTrace();
            Runtime.getRuntime().halt(1);
        });
        CountDownLatch stopped = new CountDownLatch(arguments.length / 2);
        for (int i = 0; i < arguments.length; i += 2) {
            Subject subject = Subjects.ALL.get(Integer.parseInt(arguments[i]));
            Tripwire sink = new Tripwire(subject.sink().apply(arguments[i + 1]), Moment.COMMIT, () -> {
                stopped.countDown();
                new CountDownLatch(1).await();
            });
            new Thread(() -> subject.route().write(Job.create().threads(2), Flow.of(SALE, Sale.NEW), sink)).start();
        }
        stopped.await();
        System.out.println("stopped");
        System.in.readAllBytes();
        Runtime.getRuntime().halt(1);
    }
}
