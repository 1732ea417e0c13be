package dev.schemas.io;

/** Lets a cancelled job clear up. Many channels and clients do nothing for a thread that is interrupted. */
public final class Interrupts {
    private Interrupts() {}

    /** Work that may fail. */
    @FunctionalInterface
    public interface Action<E extends Exception> {
        /** Does the work. */
        void run() throws E;
    }

    /** Runs an action with this thread's interrupt status cleared, and then restores it. */
    public static <E extends Exception> void despite(Action<E> action) throws E {
        boolean interrupted = Thread.interrupted();
        try {
            action.run();
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
