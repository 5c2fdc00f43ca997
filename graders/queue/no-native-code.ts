// Turns off the optional native addon of BullMQ's encoder. Its JavaScript does the same on every
// machine.
process.env.MSGPACKR_NATIVE_ACCELERATION_DISABLED = 'true';

export {};
