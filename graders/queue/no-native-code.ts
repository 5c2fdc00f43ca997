// BullMQ's encoder has an optional addon. Its JavaScript does the same on every machine.
process.env.MSGPACKR_NATIVE_ACCELERATION_DISABLED = 'true';

export {};
