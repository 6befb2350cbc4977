export async function requireWebGpu() {}
